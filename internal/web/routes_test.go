package web

import (
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

// promised lists the routes that programs may rely on. None is ever taken out.
var promised = map[string]string{
	"GET": `state scripts lines hints job release start start/place folders folders/places systems settings
		browse/tree browse/status browse/preview browse/media browse/download
		versions replace/undo typed sheet coverage presence watch`,
	"POST": `review replace replace/plan save reread dismiss folders quit settings settings/effect settings/font
		jobs/init jobs/open jobs/close jobs/add-language jobs/locate jobs/check jobs/sync jobs/build jobs/patch
		jobs/install jobs/status jobs/uninstall
		replace/apply replace/undo typed sheet fill glossary`,
	"PUT":    `browse/asset systems/program watch`,
	"DELETE": `browse/asset job start/recent watch`,
}

func TestPromisedRoutesAreServed(t *testing.T) {
	s, err := Listen(Subject{}, 0)
	testkit.Must(t, err)
	defer s.listener.Close()

	for method, routes := range promised {
		for route := range strings.FieldsSeq(routes) {
			_, pattern := s.routes.Handler(httptest.NewRequest(method, "/api/"+route, nil))
			if pattern != method+" /api/"+route {
				t.Errorf("%s api/%s is promised, and is not served", method, route)
			}
		}
	}
}
