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
      # With dot imports, a kernel's description reads like its formula.
      - path: (^|/)gen/
        text: dot.imports
formatters:
  enable:
    - gofmt
