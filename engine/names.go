package engine

import (
	"reflect"
	"slices"
	"strings"
)

// laterNames are the built-in components that came after the first release. A game may have had one of
// its own by such a name since before. It keeps the name, and the built-in one takes the prefix.
var laterNames = []string{"animation_layers", "block", "spline", "terrain", "timeline"}

const builtInPrefix = "diorama_"

func givesWay(name string, t reflect.Type) bool {
	module := strings.TrimSuffix(reflect.TypeFor[Registry]().PkgPath(), "engine")
	return slices.Contains(laterNames, name) && strings.HasPrefix(t.PkgPath(), module)
}

// freeName moves a built-in component out of the way of a game's, if it is one that gives way.
func (r *Registry) freeName(name string) {
	if s := r.byName[name]; s != nil && s.renamed != nil {
		delete(r.byName, name)
		s.renamed(r, builtInPrefix+name)
	}
}
