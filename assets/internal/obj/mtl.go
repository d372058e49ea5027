package obj

import (
	"cmp"
	"math"
	"regexp"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/internal/asset/imported"
)

const maxLibraries = 64

// libraryName matches one name of a list, in which a name may hold spaces.
var libraryName = regexp.MustCompile(`(?i)\S.*?(\.mtl\b|$)`)

// readLibraries joins the libraries that the file names.
func (r *reader) readLibraries(stem string, read func(string) ([]byte, error)) *library {
	l := &library{reader: r, materials: map[string]*imported.Material{}, images: map[string]*imported.Image{}}
	tried := map[string]bool{}
	add := func(name string) error {
		if tried[name] {
			return nil
		}
		tried[name] = true
		data, err := read(name)
		if err == nil {
			r.Spend(len(data), 1)
			l.parse(imported.Text(data))
		}
		return err
	}
	for _, list := range r.libraries {
		for _, name := range libraryName.FindAllString(strings.ReplaceAll(list, `"`, ""), maxLibraries) {
			if !tried[name] && len(tried) >= maxLibraries {
				r.Warn("it names more than the limit of %d material libraries; the rest are left out", maxLibraries)
				return l
			}
			// A model that was renamed together with its library still names the old one.
			if err, own := add(imported.Name(name)), stem+".mtl"; err != nil && (tried[own] || add(own) != nil) {
				r.Warn("material library %v", err)
			}
		}
	}
	return l
}

type library struct {
	*reader
	materials map[string]*imported.Material
	images    map[string]*imported.Image
	last      string // the material of faces that name none
}

func newMaterial(name string) *imported.Material {
	m := imported.NewMaterial(imported.Name(name))
	m.Color = mgl32.Vec4{0.6, 0.6, 0.6, 1}
	return &m
}

// entry is a material that is being read, with the statements that outrank others wherever they stand.
type entry struct {
	*imported.Material
	hasRoughness, hasOpacity, hasNormalMap bool
}

func (l *library) parse(text string) {
	var e entry
	for lines := imported.NewLines(text); lines.More(); {
		keyword, rest := imported.Word(lines.Next())
		switch keyword, rest = strings.ToLower(keyword), strings.TrimSpace(rest); {
		case keyword == "newmtl":
			if l.materials[rest] == nil {
				l.Spend(1, 1024)
				l.materials[rest] = newMaterial(rest)
			}
			e, l.last = entry{Material: l.materials[rest]}, rest
		case e.Material != nil && !e.readValue(keyword, rest):
			l.readMap(&e, keyword, rest)
		}
	}
}

// takeNumbers moves up to len(out) numbers off the front of text.
func takeNumbers(text string, out []float32) (count int, rest string) {
	for ; count < len(out); count++ {
		word, after := imported.Word(text)
		value, ok := imported.Number(word)
		if !ok {
			break
		}
		out[count], text = float32(value), after
	}
	return count, text
}

func (e *entry) readValue(keyword, text string) (known bool) {
	var v mgl32.Vec3
	count, _ := takeNumbers(strings.TrimPrefix(text, "-halo"), v[:])
	if count == 0 {
		return false
	} else if count < 3 {
		v[1], v[2] = v[0], v[0]
	}
	switch keyword {
	case "kd":
		e.Color = v.Vec4(e.Color[3])
	case "ke":
		e.Emissive = v
	case "d":
		e.Color[3], e.Alpha, e.hasOpacity = 1, imported.Opaque, true
		e.SetOpacity(float64(v[0]))
	case "tr":
		if !e.hasOpacity {
			e.SetOpacity(1 - float64(v[0]))
		}
	case "ns":
		if !e.hasRoughness {
			e.SetShininess(float64(v[0]), 1000)
		}
	case "pr":
		e.Roughness, e.hasRoughness = v[0], true
	case "pm":
		e.Metallic = v[0]
	case "ps":
		e.SheenColor, e.SheenRoughness = v, 0.5
	case "pc":
		e.Clearcoat = v[0]
	case "pcr":
		e.ClearcoatRoughness = v[0]
	case "aniso":
		e.Anisotropy = v[0]
	case "anisor":
		e.AnisotropyRotation = 2 * math.Pi * v[0]
	default:
		return false
	}
	return true
}

func (l *library) readMap(e *entry, keyword, text string) {
	switch keyword {
	case "map_kd":
		e.ColorMap, _ = l.texture(text)
	case "map_ke", "map_emissive":
		e.EmissiveMap, _ = l.texture(text)
	case "map_d", "map_opacity":
		e.OpacityMap, _ = l.texture(text)
	case "map_pr":
		e.RoughnessMap, _ = l.texture(text)
	case "map_pm":
		e.MetallicMap, _ = l.texture(text)
	case "map_ao":
		e.OcclusionMap, _ = l.texture(text)
	case "norm", "map_kn", "map_normal":
		e.NormalMap, e.NormalScale = l.texture(text)
		e.hasNormalMap = true
	case "bump", "map_bump":
		if !e.hasNormalMap {
			e.NormalMap, e.NormalScale = l.texture(text)
		}
	case "map_ns":
		// Blender puts roughness here, and other tools gloss.
		m, _ := l.texture(text)
		e.RoughnessMap = cmp.Or(e.RoughnessMap, m.IfNamed("rough"), m.IfNamed("gloss").Invert())
	case "refl", "map_refl":
		m, _ := l.texture(text)
		e.MetallicMap = cmp.Or(e.MetallicMap, m.IfNamed("metal"))
	case "disp", "map_disp", "decal":
		l.Warn("material %q has a %s map, which is left out", e.Name, keyword)
	}
}

// texture reads a map's options and its file's name, which is the rest of the line. It also returns the bump multiplier.
func (l *library) texture(text string) (m imported.Map, strength float32) {
	m, strength = imported.NewMap(nil), 1
	for {
		option, rest := imported.Word(text)
		word, afterWord := imported.Word(rest)
		var v mgl32.Vec3
		switch strings.ToLower(option) {
		case "-o":
			_, text = takeNumbers(rest, v[:])
			m.Offset = v.Vec2()
		case "-s":
			v = mgl32.Vec3{1, 1, 1}
			if _, text = takeNumbers(rest, v[:]); v[0] != 0 && v[1] != 0 {
				m.Scale = v.Vec2()
			}
		case "-bm":
			v[0] = 1
			_, text = takeNumbers(rest, v[:1])
			strength = v[0]
		case "-t", "-mm", "-boost", "-texres":
			_, text = takeNumbers(rest, v[:])
		case "-clamp":
			m.ClampU, m.ClampV, text = word == "on", word == "on", afterWord
		case "-imfchan":
			if text = afterWord; word == "m" {
				m.Channel = 'a'
			} else if word != "" {
				m.Channel = word[0]
			}
		case "-blendu", "-blendv", "-cc", "-type", "-colorspace":
			text = afterWord
		default:
			name := imported.Name(strings.Trim(text, "\" \t"))
			if name == "" || name == "." {
				return imported.Map{}, 1
			}
			if l.images[name] == nil {
				l.images[name] = &imported.Image{Name: name}
			}
			m.Image = l.images[name]
			return m, strength
		}
	}
}
