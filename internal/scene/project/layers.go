package project

import (
	"strconv"

	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// LayerCount is how many collision layers there are.
const LayerCount = 16

// readLayers only warns, since a name changes nothing about what collides.
func (p *parser) readLayers(n *yamltext.Node) {
	if !n.IsNull() && n.Kind != yamltext.Map {
		p.warnings.Add(n.Start, "layers: expected numbers with names, as in {1: Ground, 2: Player}, found %s", yamltext.Describe(n))
		return
	}
	for entry := range n.Children() {
		switch number, err := strconv.Atoi(entry.Key); {
		case err != nil || number < 1 || number > LayerCount:
			p.warnings.Add(entry.KeyStart, "layers: %s is not a layer's number, which is from 1 to %d", yamltext.Quoted(entry.Key), LayerCount)
		case entry.IsNull():
		case entry.Kind != yamltext.Scalar:
			p.warnings.Add(entry.Start, "layers: expected a name, found %s", yamltext.Describe(entry))
		default:
			p.layers[number-1] = entry.Text
		}
	}
}
