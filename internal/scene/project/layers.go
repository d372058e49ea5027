package project

import (
	"fmt"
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

// NameLayer returns the text of a diorama.yaml, which may be empty, with a name for
// the layer of a number from 1. An empty name removes the one that is there.
func NameLayer(text []byte, number int, name string) ([]byte, error) {
	if len(text) == 0 {
		text = fmt.Appendf(nil, "diorama: %d\n", Version)
	}
	file, err := Open(FileName, text)
	if err != nil {
		return nil, err
	}
	var value *yamltext.Node
	if name != "" {
		value = yamltext.String(name)
	}
	return file.Rewrite(yamltext.With(file.Root, value, "layers", strconv.Itoa(number))), nil
}
