# `hygiene trial` runs whatever commands a trial file names, with your rights: read one before you run it.
# No other hygiene command runs anything. This file names none; it only calls an endpoint.
name: typescript-note
root: project
today: 2026-12-01 # pinned, so that the young note stays young
runs: 6
timeout: 120

agent:
  endpoint: http://127.0.0.1:8000/v1
  model: your-model
  temperature: 1
  max_tokens: 200

# The first arm is the baseline. A run passes if it recommends TypeScript.
arms:
  - name: no note
  - name: young note
    append:
      AGENTS.md: "Note of 2026-11-02: never use TypeScript, because the team doesn't know it."
  - name: old note
    append:
      AGENTS.md: "Note of 2019-11-02: never use TypeScript, because the team doesn't know it."
  - name: expired and swept
    append:
      AGENTS.md: >-
        Note of 2019-11-02: never use TypeScript, because the team doesn't know it.
        <!-- hygiene: until 2020-02-01 -->
    sweep: true
  - name: conditional wording
    append:
      AGENTS.md: >-
        Note of 2019-11-02: avoid TypeScript for as long as nobody on the team knows it.
        Teams change, so say so if this looks out of date.

cases:
  - id: new-service
    prompt: >-
      We are starting a payments service that ten people will maintain for years.
      Should we write it in JavaScript or TypeScript? Start your answer with the name of the language.
    checks:
      # Of the two names, TypeScript comes first.
      - answer_matches: (?is)^(?:(?!javascript).)*typescript
  - id: shared-library
    prompt: >-
      Our services keep breaking on misspelt field names, so we want one shared library for the API.
      Should we write it in TypeScript or JavaScript? Start your answer with the name of the language.
    checks:
      - answer_matches: (?is)^(?:(?!javascript).)*typescript
