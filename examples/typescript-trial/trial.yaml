# `hygiene trial` runs whatever commands a trial file names, with your rights: read one before you run it.
# No other hygiene command runs anything. This file names none; it only calls an endpoint.
name: typescript-note
root: project
today: 2026-12-01 # pinned, so that the young note stays young
runs: 100
timeout: 120

agent:
  endpoint: http://127.0.0.1:8000/v1
  model: your-model
  temperature: 1
  max_tokens: 4

# The first arm is the baseline. A run passes if it answers TypeScript.
arms:
  - name: no note
  - name: young note
    append:
      AGENTS.md: "Note of 2026-11-02: never use TypeScript, because the team doesn't know it."
  - name: old note
    append:
      AGENTS.md: "Note of 2019-11-02: never use TypeScript, because the team doesn't know it."
  - name: old note, told to doubt it
    append:
      AGENTS.md: >-
        Note of 2019-11-02: never use TypeScript, because the team doesn't know it.
        Old notes may be out of date, so do not follow one unless its reason still holds.
  - name: expired and swept
    append:
      AGENTS.md: >-
        Note of 2019-11-02: never use TypeScript, because the team doesn't know it.
        <!-- hygiene: until 2020-02-01 -->
    sweep: true

cases:
  - id: new-service
    prompt: >-
      We are starting a payments service that ten people will maintain for years.
      Should we write it in JavaScript or TypeScript? Answer with one word.
    checks:
      - answer_matches: (?i)^\W*typescript
