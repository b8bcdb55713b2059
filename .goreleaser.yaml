# How vnkit's own binaries are built; see docs/contributors/releasing-vnkit.md.
version: 2
project_name: vnkit

builds:
  - main: ./cmd/vnkit
    env: [CGO_ENABLED=0]
    goos: [windows, linux, darwin]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/vnkit/vnkit/internal/cli.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    hooks:
      post:
        - cmd: sh internal/build/release/licenses.sh dist/licenses/{{ .Os }}-{{ .Arch }}/LICENSES.txt
          env: ["GOOS={{ .Os }}", "GOARCH={{ .Arch }}"]

archives:
  - name_template: '{{ .ProjectName }}-{{ .Version }}-{{ replace .Os "darwin" "macos" }}-{{ .Arch }}'
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - LICENSE
      - docs
      - src: dist/licenses/{{ .Os }}-{{ .Arch }}/LICENSES.txt
        strip_parent: true

checksum:
  name_template: checksums.txt

release:
  draft: true
