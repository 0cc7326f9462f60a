"""Small manifests and lock files in each tool's own layout."""

import json


def package(**tables):
    return json.dumps(tables, indent=2)


def npm_lock(versions):
    packages = {"": {}} | {place: {"version": version} for place, version in versions.items()}
    return json.dumps({"lockfileVersion": 3, "packages": packages}, indent=2)


def toml_lock(*pairs):
    entries = (
        f'[[package]]\nname = "{name}"\nversion = "{version}"\n'
        f'dependencies = [\n    {{ name = "decoy", version = "99" }},\n]\n\n[package.extras]\nversion = "98"\n'
        for name, version in pairs
    )
    return "version = 1\n\n" + "\n".join(entries)


NPM_1 = json.dumps(
    {
        "lockfileVersion": 1,
        "dependencies": {
            "old-form": {"version": "1.0.0", "dependencies": {"@ui/picker": {"version": "4.0.0"}}},
            "@ui/picker": {"version": "6.1.0"},
            "shop": {"version": "file:apps/shop", "dependencies": {"@ui/picker": {"version": "5.0.0"}}},
        },
    }
)
PNPM_5 = """lockfileVersion: 5.4

specifiers:
  '@ui/picker': '>=5'

dependencies:
  '@ui/picker': 6.1.0_react@18.2.0

packages:

  /@ui/picker/4.0.0:
    dev: false

  /@ui/picker/6.1.0_react@18.2.0:
    dev: false
"""
PNPM_6 = """lockfileVersion: '6.0'

devDependencies:
  '@ui/picker':
    specifier: '>=5'
    version: 6.1.0(react@18.2.0)

packages:

  /@ui/picker@4.0.0:
    dev: false

  /@ui/picker@6.1.0(react@18.2.0):
    dev: true
"""
PNPM_9 = """lockfileVersion: '9.0'

importers:

  .:
    dependencies:
      '@ui/picker':
        specifier: '>=5'
        version: 6.1.0(react@18.2.0)

  apps/empty: {}

  apps/shop:
    dependencies:
      '@ui/picker':
        specifier: 'catalog:'
        version: 4.0.0

packages:

  '@ui/picker@4.0.0':
    resolution: {integrity: sha512-AAAA}

  '@ui/picker@6.1.0':
    resolution: {integrity: sha512-BBBB}

  left-pad@1.3.0:
    resolution: {integrity: sha512-CCCC}
"""
YARN_1 = """# yarn lockfile v1


"@ui/picker@^4.0.0":
  version "4.0.0"

"@ui/picker@>=5", "@ui/picker@^6.0.0":
  version "6.1.0"
  dependencies:
    left-pad "^1.0.0"
"""
YARN_BERRY = """__metadata:
  version: 8

"@ui/picker@npm:>=5, @ui/picker@npm:^6.0.0":
  version: 6.1.0
  resolution: "@ui/picker@npm:6.1.0"

"@ui/picker@npm:^7.0.0":
  version: 7.0.0

"shop@workspace:.":
  version: 0.0.0-use.local
"""
BUN = """{
  "lockfileVersion": 1,
  "packages": {
    "@ui/picker": ["@ui/picker@6.1.0", "", {}, "sha512-AAAA"],
    "old-form/@ui/picker": ["@ui/picker@4.0.0", "", {}, "sha512-BBBB"],
  }
}
"""
GO_MOD = """module example.com/shop

go 1.22

require example.com/single v0.3.0

require (
\texample.com/db/v5 v5.4.1
\texample.com/db v3.0.0+incompatible // indirect
\texample.com/forked v1.0.0
\texample.com/local v1.0.0
)

replace example.com/forked => example.com/ours v1.7.0

replace (
\texample.com/local => ../local
)
"""
GEMFILE_LOCK = """GEM
  specs:
    nokogiri (1.16.2-x86_64-linux)
      racc (~> 1.4)
    racc (1.7.3)
    rails (8.0.0.rc1)

DEPENDENCIES
  nokogiri
  rails (~> 8.0.0.rc1)

RUBY VERSION
   ruby 3.3.1p55
"""
