// Package stl reads STL files, binary and ASCII. Lengths are taken as metres, with Y up.
package stl

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/internal/asset/imported"
)

const headerSize, facetSize = 84, 50

// Read converts an STL file. A solid without a name of its own is called stem.
func Read(ctx context.Context, stem string, data []byte) (*imported.Scene, error) {
	return imported.Read(ctx, len(data), func(budget *imported.Budget) *imported.Scene {
		r := reader{Budget: budget, Scene: &imported.Scene{}, stem: stem}
		// A binary file may begin with "solid" too, and some end with padding. Text read as a count needs many gigabytes.
		if len(data) >= headerSize && int64(len(data)) >= headerSize+facetSize*int64(facetCount(data)) {
			r.readBinary(data)
		} else {
			r.readText(data)
		}
		if len(r.Meshes) == 0 {
			imported.Fail("it holds no triangles")
		}
		r.SettleMaterials()
		return r.Scene
	})
}

type reader struct {
	*imported.Budget
	*imported.Scene
	stem string
}

func facetCount(data []byte) uint32 { return binary.LittleEndian.Uint32(data[headerSize-4:]) }

func (r *reader) readBinary(data []byte) {
	count := int(facetCount(data))
	s := imported.Surface{Positions: imported.Make[mgl32.Vec3](r.Budget, 3*count)}
	// Materialise Magics says so in the header, and then has red in the low bits and the flag reversed.
	_, base, magics := bytes.Cut(data[:headerSize], []byte("COLOR="))
	unpainted := mgl32.Vec4{0.6, 0.6, 0.6, 1}
	if len(base) >= 3 {
		unpainted = color(float64(base[0])/255, float64(base[1])/255, float64(base[2])/255)
	}
	for i := range count {
		facet := data[headerSize+facetSize*i:][:facetSize]
		for k := range 9 {
			s.Positions[3*i+k/3][k%3] = math.Float32frombits(binary.LittleEndian.Uint32(facet[12+4*k:]))
		}
		bits := binary.LittleEndian.Uint16(facet[48:])
		if painted := bits&0x8000 != 0 != magics; !painted || magics && bits == 0 {
			continue
		}
		if s.Colors == nil {
			s.Colors = imported.Make[mgl32.Vec4](r.Budget, 3*count)
			for v := range s.Colors {
				s.Colors[v] = unpainted
			}
		}
		c := color(float64(bits>>10&31)/31, float64(bits>>5&31)/31, float64(bits&31)/31)
		if magics {
			c[0], c[2] = c[2], c[0]
		}
		s.Colors[3*i], s.Colors[3*i+1], s.Colors[3*i+2] = c, c, c
	}
	r.addSolid(r.stem, imported.Recentre(s.Positions), s)
}

func color(r, g, b float64) mgl32.Vec4 {
	return mgl32.Vec4{imported.Linear(r), imported.Linear(g), imported.Linear(b), 1}
}

// addSolid leaves out the file's normals, which are often zero or wrong, so that the solid is shaded flat.
func (r *reader) addSolid(name string, origin mgl64.Vec3, s imported.Surface) {
	if len(s.Positions) == 0 {
		return
	}
	r.Spend(1, 1024)
	s.Material, s.Indices = imported.None, imported.Make[uint32](r.Budget, len(s.Positions))
	for i := range s.Indices {
		s.Indices[i] = uint32(i)
	}
	r.AddRoot(name, imported.Narrow(origin), []imported.Surface{s})
}

func (r *reader) readText(data []byte) {
	head := data[:min(len(data), 256)]
	if isUTF16 := len(head) > 0 && head[0] >= 0xfe; !isUTF16 && (bytes.IndexByte(head, 0) >= 0 || !bytes.Contains(bytes.ToLower(head), []byte("solid"))) {
		imported.Fail("the STL file is truncated or corrupt: its size does not fit its count of triangles")
	}
	var (
		name        string
		coordinates []float64
		loop        []float64
		open        bool
	)
	lines := imported.NewLines(imported.Text(data))
	for lines.More() {
		for word, rest := imported.Word(lines.Next()); word != ""; word, rest = imported.Word(rest) {
			switch strings.ToLower(word) {
			case "solid":
				// Scenes know a solid by the first word of its name.
				name, _ = imported.Word(rest)
				if open = true; !strings.Contains(rest, "vertex ") {
					rest = ""
				}
			case "vertex":
				for range 3 {
					word, rest = imported.Word(rest)
					value, ok := imported.Number(word)
					if !ok {
						lines.Fail("three numbers belong here; the file is truncated or corrupt")
					}
					loop = imported.Append(r.Budget, loop, value)
				}
			case "endloop", "endfacet":
				for k := 6; k < len(loop); k += 3 {
					coordinates = imported.Append(r.Budget, imported.Append(r.Budget, coordinates, loop[:3]...), loop[k-3:k+3]...)
				}
				loop = loop[:0]
			case "endsolid", "end":
				if strings.EqualFold(word, "end") && !strings.Contains(strings.ToLower(rest), "solid") {
					continue
				}
				origin := imported.Origin(coordinates)
				r.addSolid(cmp.Or(imported.Name(name), r.stem), origin, imported.Surface{Positions: imported.Relative(r.Budget, coordinates, origin)})
				coordinates, open, rest = coordinates[:0], false, ""
			}
		}
	}
	if open {
		lines.Fail("the file is truncated: endsolid is missing")
	}
}
