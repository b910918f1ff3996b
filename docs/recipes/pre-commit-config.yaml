# Save as .pre-commit-config.yaml. cgo-tidy must be on PATH.
repos:
  - repo: local
    hooks:
      - id: cgo-tidy
        name: cgo-tidy
        language: system
        entry: cgo-tidy ./...
        # An edit to either side can break the other, so the whole project is checked.
        pass_filenames: false
        files: '(\.(go|c|cc|cpp|cxx|h|hh|hpp|hxx)|(^|/)(\.clang-tidy|go\.(mod|work)))$'
