package remedy

import (
	"errors"
	"fmt"
)

// A remedied error reads as its cause alone.
type remedied struct {
	error
	remedy Remedy
}

func (e remedied) Unwrap() error { return e.error }

// For attaches r to a single error. It stays attached when the error is wrapped
// with %w or joined with others.
func (r Remedy) For(cause error) error { return remedied{cause, r} }

// Errorf makes an error that r mends. The message must be whole without it.
func (r Remedy) Errorf(cause string, args ...any) error { return r.For(fmt.Errorf(cause, args...)) }

// Of returns the remedy of a single error, or None.
func Of(err error) Remedy {
	found, _ := errors.AsType[remedied](err)
	return found.remedy
}

// A Wording is how one front says each remedy.
type Wording map[Remedy]string

// Say returns a cause followed by the words for its remedy, if it has one.
func (w Wording) Say(cause string, r Remedy) string {
	if w[r] == "" {
		return cause
	}
	return cause + "; " + w[r]
}

// Explain returns the message of a single error, followed by the words for its remedy.
func (w Wording) Explain(err error) string { return w.Say(err.Error(), Of(err)) }
