// Package obj reads Wavefront OBJ files and their MTL material libraries. Lengths are taken as metres, with Y up.
package obj

import (
	"context"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/internal/asset/imported"
)

// Read converts an OBJ file. The read function returns a file that it names.
func Read(ctx context.Context, stem string, data []byte, read func(name string) ([]byte, error)) (*imported.Scene, error) {
	return imported.Read(ctx, len(data), func(budget *imported.Budget) *imported.Scene {
		r := reader{Budget: budget, Scene: &imported.Scene{}, objects: map[string]*group{}, slots: map[string]int{}, slot: imported.None}
		r.lines = imported.NewLines(imported.Text(data))
		for keyword, rest := r.statement(); keyword != ""; keyword, rest = r.statement() {
			r.read(keyword, rest)
		}
		r.build(r.readLibraries(stem, read))
		return r.Scene
	})
}

// reader gathers all of a file into one list of polygons, since its groups share their vertices.
type reader struct {
	*imported.Budget
	*imported.Scene
	lines *imported.Lines

	polygons    imported.Polygons
	coordinates []float64
	colors      []mgl32.Vec4 // for each point up to the last that has one
	smoothing   []int32      // for each polygon up to the last that is smooth
	// highest holds the largest index of a point, a UV and a normal, which may come later in the file.
	highest [3]struct{ index, line int }

	groups      []*group
	objects     map[string]*group
	group       *group
	groupName   string
	smoothGroup int32

	libraries []string
	slots     map[string]int // for each material's name, its place in slotNames
	slotNames []string
	slot      int
}

// group is an object or a group, which becomes a node.
type group struct {
	name string
	runs []imported.Run
}

// statement returns the next line that says something, joined with those that a backslash continues it on.
func (r *reader) statement() (keyword, rest string) {
	for r.lines.More() {
		line := r.lines.Next()
		if strings.HasSuffix(line, `\`) && !strings.HasPrefix(line, "#") {
			var joined strings.Builder
			for ; strings.HasSuffix(line, `\`); line = r.lines.Next() {
				joined.WriteString(line[:len(line)-1] + " ")
			}
			line = joined.String() + line
		}
		if keyword, rest = imported.Word(line); keyword != "" && keyword[0] != '#' {
			return keyword, rest
		}
	}
	return "", ""
}

func (r *reader) read(keyword, rest string) {
	var numbers [7]float64
	switch p := &r.polygons; keyword {
	case "v":
		r.readPoint(numbers[:r.numbers(rest, numbers[:], 3)])
	case "vt":
		r.numbers(rest, numbers[:2], 1)
		p.UVs[0].Values = imported.Append(r.Budget, p.UVs[0].Values, mgl32.Vec2{float32(numbers[0]), float32(1 - numbers[1])})
	case "vn":
		r.numbers(rest, numbers[:3], 3)
		p.Normals.Values = imported.Append(r.Budget, p.Normals.Values, mgl32.Vec3{float32(numbers[0]), float32(numbers[1]), float32(numbers[2])})
	case "f", "fo":
		r.readFace(rest)
	case "o":
		// Scenes know an object by the first word of its name, and a group by the whole.
		if name, _ := imported.Word(rest); name != "" {
			if r.group = r.objects[name]; r.group == nil {
				r.startGroup(name)
			}
		}
	case "g":
		if name := strings.TrimSpace(rest); name != r.groupName {
			r.groupName = name
			r.startGroup(name)
		}
	case "s":
		word, _ := imported.Word(rest)
		number, _ := strconv.ParseInt(word, 10, 32)
		if r.smoothGroup = int32(number); word == "on" {
			r.smoothGroup = 1
		}
	case "usemtl":
		r.useMaterial(strings.TrimSpace(rest))
	case "mtllib":
		r.libraries = imported.Append(r.Budget, r.libraries, strings.TrimSpace(rest))
	case "l", "p":
		r.Warn("it has points or lines, which are not drawn")
	case "curv", "surf":
		r.Warn("it has free-form curves or surfaces, which are not drawn; convert them to polygons")
	}
}

var leadingNumber = regexp.MustCompile(`^[-+]?[\d.]+`)

// numbers parses up to len(out) numbers, and returns how many there are.
func (r *reader) numbers(text string, out []float64, least int) (count int) {
	for ; count < len(out); count++ {
		var word string
		word, text = imported.Word(text)
		value, ok := imported.Number(word)
		if !ok && count < least {
			if value, ok = imported.Number(leadingNumber.FindString(word)); ok {
				r.Warn("some numbers end in stray characters, which are left out")
			}
		}
		if !ok && count < least {
			r.lines.Fail("%d numbers belong here; the file is truncated or corrupt", least)
		} else if !ok {
			break
		}
		out[count] = value
	}
	return count
}

// readPoint takes x, y and z, then perhaps a weight, which only curves use, or a colour.
func (r *reader) readPoint(numbers []float64) {
	if !(max(math.Abs(numbers[0]), math.Abs(numbers[1]), math.Abs(numbers[2])) <= math.MaxFloat32) {
		r.lines.Fail("a vertex position is NaN or infinite")
	}
	if len(numbers) >= 6 {
		r.colors = imported.Pad(r.Budget, r.colors, len(r.coordinates)/3, white)
		r.colors = imported.Append(r.Budget, r.colors, mgl32.Vec4{float32(numbers[3]), float32(numbers[4]), float32(numbers[5]), 1})
	}
	r.coordinates = imported.Append(r.Budget, r.coordinates, numbers[:3]...)
}

var white = mgl32.Vec4{1, 1, 1, 1}

func (r *reader) startGroup(name string) {
	r.Spend(1, 512)
	r.group = &group{name: imported.Name(name)}
	if r.groups = append(r.groups, r.group); r.objects[name] == nil {
		r.objects[name] = r.group
	}
}

func (r *reader) useMaterial(name string) {
	slot, known := r.slots[name]
	if !known {
		r.Spend(1, 1024)
		slot, r.slotNames = len(r.slotNames), append(r.slotNames, name)
		r.slots[name] = slot
	}
	r.slot = slot
}

var indexNouns = [3]string{"vertex", "UV", "normal"}

// readFace reads corners of the forms 1, 1/2, 1//3 and 1/2/3. A negative index counts back from the latest.
func (r *reader) readFace(text string) {
	p := &r.polygons
	lists := [3]*[]int32{&p.Corners, &p.UVs[0].Index, &p.Normals.Index}
	counts := [3]int{len(r.coordinates) / 3, len(p.UVs[0].Values), len(p.Normals.Values)}
	first := len(p.Corners)
	for corner, rest := imported.Word(text); corner != "" && corner[0] != '#'; corner, rest = imported.Word(rest) {
		at := len(p.Corners)
		for kind, list := range lists {
			var word string
			if word, corner, _ = strings.Cut(corner, "/"); kind > 0 && (word == "" || word == "0") {
				continue
			}
			index, err := strconv.Atoi(word)
			if index < 0 {
				index += counts[kind] + 1
			}
			if err != nil || index <= 0 || index > math.MaxInt32 {
				r.lines.Fail("%s index %.20q is out of range: there are %d so far", indexNouns[kind], word, counts[kind])
			}
			if highest := &r.highest[kind]; index > highest.index {
				highest.index, highest.line = index, r.lines.Number
			}
			*list = imported.Append(r.Budget, imported.Pad(r.Budget, *list, at, imported.None), int32(index-1))
		}
	}
	if len(p.Corners)-first < 3 {
		r.Warn("it has points or lines, which are not drawn")
	}
	if r.group == nil {
		r.startGroup("defaultobject")
	}
	polygon := len(p.Ends)
	if r.smoothGroup != 0 {
		r.smoothing = imported.Append(r.Budget, imported.Pad(r.Budget, r.smoothing, polygon, 0), r.smoothGroup)
	}
	p.Ends = imported.Append(r.Budget, p.Ends, int32(len(p.Corners)))
	runs := r.group.runs
	if len(runs) == 0 || runs[len(runs)-1].End != polygon || runs[len(runs)-1].Material != r.slot {
		runs = imported.Append(r.Budget, runs, imported.Run{Material: r.slot, Start: polygon})
	}
	runs[len(runs)-1].End, r.group.runs = polygon+1, runs
}
