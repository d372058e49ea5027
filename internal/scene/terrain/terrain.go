// Package terrain is the terrain component: a square of heights with painted layers
// and plants. Its samples lie in tiles, which are files in a folder of their own.
// The package reads and merges those, derives the meshes and plants, and has the brushes.
package terrain

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// The limits of a terrain.
const (
	MaxHeights = 4097 // along one side
	MaxLayers  = 4
	MaxPlants  = 8
	MaxHeight  = 100000 // metres, up or down
	MaxCopies  = 500000 // of plants
)

// Terrain is a square of ground, centred on its entity's origin.
type Terrain struct {
	Size    float64    `unit:"m" min:"1" max:"100000" doc:"The length of a side. Changing it adds or hides ground at the edges."`
	Spacing float64    `unit:"m" min:"0.01" max:"100" doc:"The distance between heights, of which a side has at most 4,097. Changing it stretches what has been sculpted."`
	Tiles   assets.Ref `doc:"The *.terrain file in the folder of its tiles. The first stroke makes one."`
	Layers  []Layer    `doc:"Up to four materials to paint with. The first covers whatever is not painted."`
	Plants  []Plant    `doc:"Up to eight models or prefabs to paint as a density. What is painted belongs to a place in this list."`
}

// Layer is one material of the ground.
type Layer struct {
	Name      string       `doc:"What the layer is, for people."`
	Color     engine.Color `doc:"Base colour, multiplied with the texture."`
	Texture   assets.Ref   `asset:"image" doc:"An image that repeats over the ground."`
	NormalMap assets.Ref   `asset:"image" doc:"A tangent-space normal map, green up."`
	Repeat    float64      `unit:"m" min:"0.01" max:"100000" default:"4" doc:"The width of the images on the ground."`
	Roughness float64      `min:"0" max:"1" default:"0.9" doc:"0 for a mirror, 1 for a matte surface."`
	Material  assets.Ref   `asset:"material" doc:"A material file, used instead of the other fields. Its images are 1 m wide before its tiling."`
}

// Plant is one kind of thing that grows on the ground.
type Plant struct {
	Source    assets.Ref `doc:"The model or scene to repeat."`
	Spacing   float64    `unit:"m" min:"0.1" max:"1000" default:"2" doc:"The distance between copies where it is painted fully."`
	MinSlope  float64    `unit:"deg" min:"0" max:"90" doc:"It does not grow on flatter ground."`
	MaxSlope  float64    `unit:"deg" min:"0" max:"90" default:"40" doc:"It does not grow on steeper ground."`
	MinHeight float64    `unit:"m" default:"-100000" doc:"It does not grow lower above the terrain's origin."`
	MaxHeight float64    `unit:"m" default:"100000" doc:"It does not grow higher above the terrain's origin."`
	MinScale  float64    `min:"0.001" max:"1000" default:"0.8" doc:"The least random scale."`
	MaxScale  float64    `min:"0.001" max:"1000" default:"1.2" doc:"The greatest random scale."`
	Lean      float64    `min:"0" max:"1" doc:"0 stands upright, and 1 at right angles to the ground."`
}

func defaults() Terrain {
	t := Terrain{Size: 64, Spacing: 0.5}
	for i, color := range [MaxLayers]uint32{0x5c7a3a, 0x7d6142, 0x7b7b78, 0xc9b68a} {
		t.Layers = append(t.Layers, Layer{Name: [...]string{"Grass", "Dirt", "Rock", "Sand"}[i], Color: engine.RGB(color), Repeat: 4, Roughness: 0.9})
	}
	return t
}

// Register adds the component and the generator of its meshes and plants.
func Register(r *engine.Registry) error {
	if err := engine.Register(r, "terrain", defaults(), "Ground that is sculpted, painted and planted with brushes. It is solid in play."); err != nil {
		return err
	}
	for name, most := range map[string]int{"layers": MaxLayers, "plants": MaxPlants} {
		engine.SchemaOf[Terrain](r).Field(name).Valid = func(v engine.Value) error {
			if len(v.List) > most {
				return fmt.Errorf("a terrain has at most %d %s, not %d", most, name, len(v.List))
			}
			return nil
		}
	}
	engine.RegisterGenerator(r, newGenerator)
	return nil
}

// Of returns e's terrain for reading, or nil.
func Of(w *engine.World, e ecs.Entity) *Terrain {
	if store := ecs.StoreOf[Terrain](w.ECS); store != nil {
		return store.Get(e)
	}
	return nil
}

// grid is where a terrain's samples lie: from -half to half along X and Z, spacing metres apart.
type grid struct {
	half    int
	spacing float64
}

// grid stretches the spacing a little, so that the size is kept exactly.
func (t *Terrain) grid() (grid, error) {
	half := max(math.Round(t.Size/t.Spacing/2), 1)
	var err error
	if half > MaxHeights/2 {
		half, err = MaxHeights/2, errors.New("a side of the terrain would have more than 4,097 heights, so they lie further apart; raise its spacing or lower its size")
	}
	return grid{int(half), t.Size / 2 / half}, err
}

// materials fills the layers that it lacks with the first.
func (t *Terrain) materials() *[MaxLayers]engine.Material {
	layers, materials := t.Layers, new([MaxLayers]engine.Material)
	if len(layers) == 0 {
		layers = defaults().Layers[:1]
	}
	for i := range materials {
		l := layers[0]
		if i < len(layers) {
			l = layers[i]
		}
		l.Color.A = 255
		materials[i] = engine.Material{
			Color: l.Color, Roughness: l.Roughness, Emissive: engine.RGB(0), Texture: l.Texture, NormalMap: l.NormalMap,
			Tiling: mgl64.Vec2{1 / l.Repeat, 1 / l.Repeat}, Asset: l.Material,
		}
	}
	return materials
}
