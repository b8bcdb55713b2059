package game

// LinkTo lets the scripts that have no Leader yet find one among those of a set.
// Both sets must have been recognised.
func (set *Set) LinkTo(leaders *Set) {
	files := readings(leaders.Scripts)
	for _, s := range set.Scripts {
		if s.Format.Link != nil && s.Leader == nil {
			s.Format.Link(&s.Reading, files)
		}
	}
}
