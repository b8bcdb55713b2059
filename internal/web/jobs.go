package web

func (s *Server) jobRoutes() {}
