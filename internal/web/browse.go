package web

// browsing holds the open archives.
type browsing struct{}

// forget closes them, as Windows needs before one is replaced.
func (b *browsing) forget() {}

func (s *Server) browseRoutes() {}
