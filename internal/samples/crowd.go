package samples

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/google/uuid"
)

const (
	crowdSize = 100_000
	// The crowd stands in square blocks with streets between them.
	blockSide  = 10
	personGap  = 2.0
	blockPitch = 26.0
)

var blockColors = []string{"#d9594c", "#f2a541", "#58a96b", "#4f8fd6", "#9a6fd0", "#e8e2d4"}

// crowdScene is written as text, which is many times faster than building a
// world only to save it. Each person is an entity of the file.
func crowdScene(people int) []byte {
	source := rand.NewChaCha8([32]byte{})
	rng := rand.New(source)
	newID := func() uuid.UUID { return uuid.Must(uuid.NewRandomFromReader(source)) }
	blocks := (people + blockSide*blockSide - 1) / (blockSide * blockSide)
	across := int(math.Ceil(math.Sqrt(float64(blocks))))
	width := float64(across+2) * blockPitch

	text := fmt.Appendf(make([]byte, 0, people*380), crowdHead, newID(), newID(), newID(), width, width, newID())
	for block := range blocks {
		group, color := newID(), blockColors[rng.IntN(len(blockColors))]
		x, z := (float64(block%across-across/2)+0.5)*blockPitch, (float64(block/across-across/2)+0.5)*blockPitch
		text = fmt.Appendf(text, crowdBlock, group, block+1, x, z)
		for i := range min(blockSide*blockSide, people-block*blockSide*blockSide) {
			place := func(step int) float64 { return (float64(step)-(blockSide-1)/2.0)*personGap + rng.Float64() - 0.5 }
			text = fmt.Appendf(text, crowdPerson, newID(), block*blockSide*blockSide+i+1, group, place(i%blockSide), place(i/blockSide), color)
		}
	}
	return text
}

const crowdHead = `diorama: 1
name: Crowd
settings:
  environment:
    fog_density: 0.004
  simulation:
    active_radius: 100
entities:
  - id: %s
    name: Sun
    components:
      transform:
        position: [0, 20, 0]
        rotation: [-45, -35, 0]
      light:
        type: directional
  - id: %s
    name: Camera
    components:
      transform:
        position: [30, 22, 48]
        rotation: [-20, 30, 0]
      camera:
        primary: true
  - id: %s
    name: Ground
    components:
      transform:
        position: [0, -0.5, 0]
        scale: [%g, 1, %g]
      mesh:
        primitive: cube
      material:
        color: "#7d8478"
        roughness: 1
      collider: {}
  - id: %s
    name: Player
    components:
      transform:
        position: [0, 1, 0]
        scale: [0.7, 1, 0.7]
      mesh:
        primitive: capsule
      material:
        color: "#ffd23f"
      character:
        kind: player
        speed: 6
`

const crowdBlock = `  - id: %s
    name: Block %d
    components:
      transform:
        position: [%g, 0, %g]
`

const crowdPerson = `  - id: %s
    name: Person %d
    parent: %s
    components:
      transform:
        position: [%.2f, 0.8, %.2f]
        scale: [0.5, 1.6, 0.35]
      mesh:
        primitive: cube
      material:
        color: "%s"
      character: {}
      behavior:
        type: wander
`
