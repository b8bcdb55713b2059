#!/bin/sh
# Gathers the licences of all that vnkit links for $GOOS and $GOARCH into one file.
# Usage, from the top of the repository: sh internal/build/release/licenses.sh OUT
set -eu
export CGO_ENABLED=0 LC_ALL=C
out=$1

section() { printf '\n======== %s\n\n' "$1" && cat "$2"; }

# A module's subfolders may have licences of their own, so this looks from each linked package up to its module.
licence_files() {
	while IFS='|' read -r module top dir; do
		[ -n "$module" ] || continue
		found=
		while :; do
			for file in "$dir"/LICEN[SC]E* "$dir"/COPYING* "$dir"/NOTICE* "$dir"/PATENTS; do
				[ -f "$file" ] && found=1 && printf '%s|%s\n' "$module ${file#"$top"/}" "$file"
			done
			[ "$dir" != "$top" ] || break
			dir=$(dirname "$dir")
		done
		[ -n "$found" ] || { echo "$module has no licence file" >&2 && return 1; }
	done
}

packages=$(go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}|{{.Dir}}|{{$.Dir}}{{end}}{{end}}' ./cmd/vnkit)
files=$(printf '%s\n' "$packages" | licence_files)
mkdir -p "$(dirname "$out")"
trap 'rm -f "$out.tmp"' EXIT
{
	echo "The licences of vnkit, and of the software and fonts that its program contains."
	section vnkit LICENSE
	section "The Go runtime and standard library" "$(go env GOROOT)/LICENSE"
	section "The Go fonts" "$(go list -m -f '{{.Dir}}' golang.org/x/image)/font/gofont/ttfs/README"
	printf '%s\n' "$files" | sort -u | while IFS='|' read -r title file; do section "$title" "$file"; done
} >"$out.tmp"
mv "$out.tmp" "$out"
