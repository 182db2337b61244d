version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
  exclusions:
    presets:
      - std-error-handling
    rules:
      # With dot imports, as avo intends, the generator reads like the assembly that it writes.
      - path: (^|/)gen/
        text: dot.imports
formatters:
  enable:
    - gofmt
