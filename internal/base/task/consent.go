package task

// A Consent decides whether a job may do something that its user might regret.
// It is nil where nobody can be asked, as under a script.
type Consent func(concern error) bool

// Ask returns concern if the job must stop. With nobody to ask the job goes on,
// and the concern becomes a warning.
func (t Task) Ask(consent Consent, concern error) error {
	if consent == nil {
		t.Warnf("%v", concern) // Its remedy is left out, as there is nothing left to decide.
		return nil
	}
	if consent(concern) {
		return nil
	}
	return concern
}
