// Package e2e holds the tests that use vnkit as its users do: by its commands.
package e2e
