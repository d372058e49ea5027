package assets_test

import (
	"math"
	"testing"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/asset/materialfile"
)

func TestLimitedRepairsEveryNumberOfACopy(t *testing.T) {
	for _, bad := range []float32{float32(math.NaN()), float32(math.Inf(1)), -1e30} {
		m, x := assets.DefaultMaterial(), assets.DefaultExtensions()
		m.Extensions, m.NormalScale, m.Emissive[1], m.ColorMap.Rotation, m.Scroll[0] = &x, bad, bad, bad, bad
		for _, p := range x.Parameters() {
			if p.Number != nil {
				*p.Number = bad
			} else if p.Color != nil {
				p.Color[2] = bad
			}
		}
		limited := m.Limited()
		if limited.Limited() != limited || limited.Extensions == &x {
			t.Errorf("%v is limited to %+v", bad, limited)
		}
		for _, p := range limited.Extensions.Parameters() {
			if p.Number != nil && !(*p.Number >= p.Min && *p.Number <= p.Max) {
				t.Errorf("%s is %v", p.Key, *p.Number)
			}
		}
	}
}

func TestAMaterialFileHasEveryParameterWithItsDefault(t *testing.T) {
	x, file := assets.DefaultExtensions(), materialfile.Default()
	for _, p := range x.Parameters() {
		field, found := file.Field(p.Key)
		if number, ok := field.Value.(*float64); !found || ok != (p.Number != nil) || ok && float32(*number) != *p.Number {
			t.Errorf("%s is %+v in a file", p.Key, field)
		}
	}
}
