package project

import (
	"slices"

	"github.com/diorama-editor/diorama/engine"
)

// DeclaresSame reports whether two projects declare the same components and settings.
func (p *Project) DeclaresSame(other *Project) bool {
	return slices.EqualFunc(p.Declared, other.Declared, func(a, b *engine.Schema) bool {
		return a.Name == b.Name && a.Doc == b.Doc && a.Setting == b.Setting && slices.Equal(a.Former, b.Former) &&
			slices.EqualFunc(a.Fields, b.Fields, sameField)
	})
}

func sameField(a, b *engine.Field) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Name == b.Name && a.Doc == b.Doc && a.Unit == b.Unit && a.Kind == b.Kind && a.AssetType == b.AssetType &&
		a.Min == b.Min && a.Max == b.Max && a.Default.Equal(b.Default) &&
		slices.Equal(a.Former, b.Former) && slices.Equal(a.Options, b.Options) &&
		sameField(a.Elem, b.Elem) && slices.EqualFunc(a.Fields, b.Fields, sameField)
}
