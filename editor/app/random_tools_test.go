package app

import (
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// Single clicks seldom add up to a block or a key, so the monkey also knows each
// tool's gesture. It makes them at random places, and often breaks them off.
var gestures = []struct {
	name string
	make func(*monkey)
}{
	{"block", (*monkey).drawBlock},
	{"cut", func(m *monkey) { m.onBlock("cut") }},
	{"face", func(m *monkey) { m.onBlock("face") }},
	{"terrain", (*monkey).brushTerrain},
	{"spline", (*monkey).drawSpline},
	{"timeline", (*monkey).keyTimeline},
	{"play", (*monkey).playAWhile},
}

// gesture makes one of the gestures, and counts it if it changed the scene or played it.
func (m *monkey) gesture() {
	m.Press(imgui.KeyEscape)
	m.run("stop")
	d := m.session.editor.Active()
	if d == nil {
		return
	}
	g, before := choose(m, gestures...), d.History().State()
	g.make(m)
	if d == m.session.editor.Active() && (d.Playing() || d.History().State() != before) {
		m.worked[g.name]++
	}
}

// run runs a script line, as the console would. It may well be refused.
func (m *monkey) run(line string) {
	words := strings.Fields(line)
	m.session.editor.Do(words[0], words[1:]...)
	m.Frame()
}

// inView is a point near the middle of the window, which the viewport covers unless it has been moved.
func (m *monkey) inView() imgui.Vec2 {
	size := imgui.CurrentIO().DisplaySize()
	return kit.V(size.X*(0.44+0.12*m.Float32()), size.Y*(0.33+0.12*m.Float32()))
}

// useTool chooses a tool, with any of its choices.
func (m *monkey) useTool(name string) {
	m.run("tool " + name)
	for _, o := range m.session.tools.Mode().Options {
		if o.Choice != nil {
			m.run("option " + o.Name + " " + choose(m, o.Choices...))
		} else if o.Asset != nil {
			m.run("option " + o.Name + " " + choose(m, "models/fence.glb", "prefabs/door.scene.yaml", "materials/gold.material.yaml", "main.scene.yaml"))
		}
	}
}

// stroke drags in the viewport, and sometimes does something else before it lets go.
func (m *monkey) stroke() {
	drag := func() {
		m.Hold(m.inView(), m.inView())
		choose(m, m.Frame, m.Frame, m.Frame, m.Frame, m.Frame, m.LoseFocus, m.shortcut, func() { m.Type(choose(m, "2 3", "0", "-1", "1e9")) })()
		m.Button(imgui.MouseButtonLeft, false)
	}
	choose(m, drag, drag, func() { m.With(drag, imgui.ModShift) }, func() { m.With(drag, imgui.ModCtrl) })()
	m.Frame()
}

func (m *monkey) drawBlock() {
	m.useTool("block")
	m.run("option block-walls " + choose(m, "0", "0.2"))
	m.stroke()
	m.ClickAt(m.inView())
	m.run(choose(m, "status", "stairwell", "hollow", "push top 1"))
}

func (m *monkey) onBlock(tool string) {
	m.run("create " + choose(m, "block", "block-stairs", "block-cylinder", "block-arch", "block-prism"))
	m.run("set block.size [6, 4, 6]")
	m.run("frame")
	m.Frames(20)
	m.useTool(tool)
	before := m.session.editor.Active().History().State()
	m.stroke()
	if d := m.session.editor.Active(); d != nil && d.History().State() == before {
		m.run("undo") // the block alone does not count
	}
}

func (m *monkey) brushTerrain() {
	m.useTool("terrain")
	m.stroke()
	if m.IntN(4) == 0 {
		m.run("create terrain")
		m.stroke()
	}
}

func (m *monkey) drawSpline() {
	m.useTool("spline")
	for range 2 + m.IntN(3) {
		m.ClickAt(m.inView())
	}
	m.stroke()
	m.Press(choose(m, imgui.KeyEnter, imgui.KeyBackspace, imgui.KeyEscape))
}

func (m *monkey) keyTimeline() {
	m.run("tool " + choose(m, "move", "rotate"))
	m.ClickAt(m.inView())
	m.run("key transform.position 0")
	m.run("timeline time " + strconv.Itoa(m.IntN(3)))
	m.run(choose(m, "timeline record", "timeline toggle", "hinge left", "keyframes select all"))
	m.stroke()
	m.Press(imgui.KeyI)
	m.run(choose(m, "add-trigger near", "add-trigger ride", "keyframes move 0.5", "timeline toggle"))
}

func (m *monkey) playAWhile() {
	m.MoveTo(m.inView())
	choose(m, func() { m.Press(imgui.KeyF5) }, func() { m.Press(imgui.ModShift, imgui.KeyF5) })()
	m.With(func() { m.Frames(10) }, choose(m, imgui.KeyW, imgui.KeyD), choose(m, imgui.KeySpace, imgui.KeyE, imgui.KeyV))
}
