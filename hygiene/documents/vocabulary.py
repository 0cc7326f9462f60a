# SHIM
from hygiene.languages.folding import fold as fold
from hygiene.languages.folding import is_spaced as is_spaced
from hygiene.languages.folding import squash as squash
from hygiene.languages.loader import Language as Language
from hygiene.languages.loader import any_of as any_of
from hygiene.languages.loader import languages as languages
from hygiene.languages.vocabulary import meanings as meanings
from hygiene.languages.vocabulary import pattern as pattern
from hygiene.languages.vocabulary import phrases as phrases
from hygiene.languages.vocabulary import stems as stems
