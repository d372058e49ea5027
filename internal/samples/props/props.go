package props

import "github.com/diorama-editor/diorama/assets"

// The palette.
const (
	stone      = 0xb3aca0
	darkStone  = 0x6c675f
	wood       = 0x94643c
	darkWood   = 0x573a26
	iron       = 0x4a4d55
	gold       = 0xffc94d
	plaster    = 0xf0e2c4
	tiles      = 0xb8503a
	slate      = 0x46648f
	leaves     = 0x5f9a3e
	needles    = 0x35704a
	flame      = 0xffc878
	crystalHue = 0x7fe0ff
)

var firelight = vec{6, 3.2, 1}

// All builds every prop. Each stands on the origin and faces +Z.
func All() []*assets.Model {
	var models []*assets.Model
	for i, prop := range []struct {
		name     string
		build    func(*builder)
		emissive vec
	}{
		{name: "paving", build: paving}, {name: "plaza", build: plaza},
		{name: "pine", build: pine}, {name: "oak", build: oak(leaves)}, {name: "maple", build: oak(0xe08a32)},
		{name: "bush", build: bush}, {name: "rock", build: rock}, {name: "flowers", build: flowers},
		{name: "wall", build: wall}, {name: "gate", build: gate}, {name: "portcullis", build: portcullis},
		{name: "tower", build: tower, emissive: firelight}, {name: "cottage", build: cottage, emissive: firelight.Mul(0.5)},
		{name: "stall", build: stall}, {name: "fence", build: fence},
		{name: "fountain", build: fountain, emissive: vec{0.5, 2.4, 4}}, {name: "lantern", build: lantern, emissive: firelight},
		{name: "crate", build: crate}, {name: "barrel", build: barrel}, {name: "chest", build: chest},
	} {
		b := newBuilder(uint64(i))
		prop.build(b)
		models = append(models, b.model(prop.name, prop.emissive))
	}
	return models
}
