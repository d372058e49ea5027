package kittest

import (
	"slices"
	"strings"
	"unicode"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// Run is a stretch of text on one line of the screen. An icon is a run of its own.
type Run struct {
	Text     string
	Min, Max imgui.Vec2
}

// Center is the middle of the run.
func (r Run) Center() imgui.Vec2 { return r.Min.Add(r.Max).Div(2) }

// The layouts of ImFontGlyph and ImDrawVert.
type (
	glyph struct {
		flagsAndRune   uint32
		advance        float32
		x0, y0, x1, y1 float32
		uvMin, uvMax   imgui.Vec2
		_              int32
	}
	vertex struct {
		at, uv imgui.Vec2
		color  uint32
	}
)

// Runs reads the last frame's text back from its triangles, back to front.
func (h *Harness) Runs() []Run {
	type sized struct {
		glyph
		height float32
	}
	glyphs := map[imgui.Vec2]sized{}
	for font := range kit.FontCount {
		face, size := font.Face()
		baked := face.FontBaked(kit.Px(size))
		if list := baked.Glyphs(); list.Size > 0 {
			for _, g := range unsafe.Slice((*glyph)(unsafe.Pointer(list.Data.CData)), list.Size) {
				if g.x1 > g.x0 {
					glyphs[g.uvMin] = sized{g, baked.Size()}
				}
			}
		}
	}
	var runs []Run
	for _, list := range imgui.CurrentDrawData().CommandLists() {
		vertexData, vertexBytes := list.GetVertexBuffer()
		indexData, indexBytes := list.GetIndexBuffer()
		vertices := unsafe.Slice((*vertex)(vertexData), vertexBytes/int(unsafe.Sizeof(vertex{})))
		indices := unsafe.Slice((*uint16)(indexData), indexBytes/2)
		for _, command := range list.Commands() {
			clip, base := command.ClipRect(), command.VtxOffset()
			joinable := false
			triangles := indices[command.IdxOffset():][:command.ElemCount()]
			for i := 0; i+5 < len(triangles); i += 3 {
				v := vertices[base+uint32(triangles[i])]
				g, ok := glyphs[v.uv]
				if !ok || v.color>>24 == 0 {
					continue
				}
				i += 3
				pen := v.at.Sub(kit.V(g.x0, g.y0))
				end := pen.Add(kit.V(g.advance, g.height))
				if mid := pen.Add(end).Div(2); mid.X < clip.X || mid.Y < clip.Y || mid.X > clip.Z || mid.Y > clip.W {
					continue
				}
				r := rune(g.flagsAndRune >> 6)
				icon := unicode.Is(unicode.Co, r)
				if !joinable || icon || !runs[len(runs)-1].extend(r, pen, end) {
					runs = append(runs, Run{string(r), pen, end})
				}
				joinable = !icon
			}
		}
	}
	return runs
}

// extend adds a character that follows the run directly or after one space.
func (r *Run) extend(c rune, pen, end imgui.Vec2) bool {
	gap, height := pen.X-r.Max.X, end.Y-pen.Y
	space := 0.3 * height
	if advance := end.X - pen.X; gap > advance-0.1 && gap < advance+0.1 && advance < 0.6*height {
		space = advance + 0.1 // a monospaced font
	}
	if rise := pen.Y - r.Min.Y; rise < -0.1 || rise > 0.1 || gap < -0.1 || gap > space {
		return false
	}
	if gap > 0.1 {
		r.Text += " "
	}
	r.Text, r.Max = r.Text+string(c), end
	return true
}

// Text is all text on the screen, one run a line.
func (h *Harness) Text() string {
	var lines []string
	for _, run := range h.Runs() {
		lines = append(lines, run.Text)
	}
	return strings.Join(lines, "\n")
}

// Sees reports whether the text is on the screen, even if it is wrapped over lines.
func (h *Harness) Sees(text string) bool {
	return strings.Contains(strings.ReplaceAll(h.Text(), "\n", " "), text)
}

// Expect fails the test unless every text is on the screen.
func (h *Harness) Expect(texts ...string) {
	h.t.Helper()
	for _, text := range texts {
		if !h.Sees(text) {
			h.t.Fatalf("%q is not on the screen:\n%s", text, h.Text())
		}
	}
}

// FindAll returns the middle of every run that is exactly the text, back to front.
func (h *Harness) FindAll(text string) []imgui.Vec2 {
	var found []imgui.Vec2
	for _, run := range h.Runs() {
		if run.Text == text {
			found = append(found, run.Center())
		}
	}
	return found
}

// Find returns the middle of the frontmost run that is the text or, failing that, holds it.
// The test fails when there is none.
func (h *Harness) Find(text string) imgui.Vec2 {
	h.t.Helper()
	if found := h.FindAll(text); len(found) > 0 {
		return found[len(found)-1]
	}
	for _, run := range slices.Backward(h.Runs()) {
		if strings.Contains(run.Text, text) {
			return run.Center()
		}
	}
	h.t.Fatalf("%q is not on the screen:\n%s", text, h.Text())
	return imgui.Vec2{}
}

// After returns the runs to the right of a label on its line, such as the values of a form's row.
func (h *Harness) After(label string) []Run {
	h.t.Helper()
	at := h.Find(label)
	row := slices.DeleteFunc(h.Runs(), func(r Run) bool { return r.Min.X < at.X || r.Min.Y > at.Y || r.Max.Y < at.Y })
	slices.SortFunc(row, func(a, b Run) int { return int(a.Min.X - b.Min.X) })
	return row
}
