// Package projectui is the Project Settings panel, which edits diorama.yaml.
package projectui

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/projectops"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
	"github.com/diorama-editor/diorama/internal/scene/project"
)

const title = "Project Settings"

var pages = []string{"Components", "Items", "Layers"}

type panel struct {
	host   *kit.Host
	editor *core.Editor
	doc    *core.Document
	page   int

	// root is the file as the document used it when it was parsed.
	parsed *project.Project
	root   *yamltext.Node
	// change waits for the end of the frame, since it replaces what is being drawn.
	change  func() error
	refusal error
}

// Add gives a window the panel, and the command that shows it.
func Add(host *kit.Host, ed *core.Editor) {
	host.AddPanel(&panel{host: host, editor: ed})
	ed.Register(core.Action{
		Name: "project-settings", Title: "Project Settings", Menu: "Edit",
		Help: "Shows the panel for the project's components, items and collision layers.",
		Run: func(*core.Document, core.Args) (any, error) {
			host.Show(title)
			return nil, nil
		},
	})
}

func (p *panel) Title() string    { return title }
func (p *panel) Place() kit.Place { return kit.Right }
func (p *panel) Options() kit.PanelOptions {
	return kit.PanelOptions{Icon: kit.IconSettings, Closed: true}
}

// Tick lets go of the last frame's document, which may have been closed.
func (p *panel) Tick() { p.doc = nil }

func (p *panel) Draw() {
	if p.doc = p.editor.Active(); p.parsed != p.doc.Project() {
		p.parsed, p.root, p.refusal = p.doc.Project(), nil, nil
		if file, err := project.Open(project.FileName, p.parsed.Text); err == nil { // the document has read it
			p.root = file.Root
		}
	}
	p.drawPages()
	if p.doc.Playing() {
		kit.Banner(kit.IconPlay, kit.ColorSuccess, "The project's settings can be changed once you stop playing.")
	}
	if p.refusal != nil {
		kit.Banner(kit.IconWarning, kit.ColorWarning, p.refusal.Error())
	}
	imgui.BeginDisabledV(p.doc.Playing())
	if imgui.BeginChildStr(pages[p.page]) {
		[]func(){p.drawComponents, p.drawItems, p.drawLayers}[p.page]()
	}
	imgui.EndChild()
	imgui.EndDisabled()
	if p.change != nil {
		p.refusal, p.change = p.change(), nil
		p.host.Redraw()
	}
}

func (p *panel) drawPages() {
	width := (imgui.ContentRegionAvail().X - 2*kit.Px(3)) / float32(len(pages))
	for i, page := range pages {
		fill := kit.ColorRaised
		if i == p.page {
			fill = kit.ColorAccent
		}
		if i > 0 {
			imgui.SameLineV(0, kit.Px(3))
		}
		if kit.FilledButton(page, fill, width) {
			p.page, p.refusal = i, nil
		}
	}
}

func (p *panel) set(value *yamltext.Node, path ...string) {
	p.change = func() error { return projectops.Set(p.doc, value, path...) }
}

// at returns a path of its own, since several are made from one.
func at(path []string, keys ...string) []string { return append(path[:len(path):len(path)], keys...) }

func textOf(n *yamltext.Node) string {
	switch {
	case n.IsNull():
		return ""
	case n.Kind == yamltext.Scalar:
		return n.Text
	}
	return yamltext.Inline(n)
}

// drawText edits words, and drawValue anything that is typed as YAML. Emptying either removes its key.
func (p *panel) drawText(label, tooltip, hint string, n *yamltext.Node, path []string) {
	p.drawTyped(label, tooltip, hint, textOf(n), yamltext.String, path)
}

func (p *panel) drawValue(label, tooltip, hint string, n *yamltext.Node, path []string) {
	p.drawTyped(label, tooltip, hint, textOf(n), yamltext.Fragment, path)
}

func (p *panel) drawTyped(label, tooltip, hint, shown string, parse func(string) *yamltext.Node, path []string) {
	kit.Property(label, tooltip)
	if text, ok := kit.TextField(label, hint, shown); ok && strings.TrimSpace(text) != "" {
		p.set(parse(text), path...)
	} else if ok && shown != "" {
		p.set(nil, path...)
	}
}

// drawName is a row that renames or removes what is at path.
func (p *panel) drawName(noun string, path []string) {
	kit.Property("Name", "")
	imgui.SetNextItemWidth(max(imgui.ContentRegionAvail().X-imgui.FrameHeightWithSpacing(), 1))
	if name, ok := kit.TextField("name", "", path[len(path)-1]); ok {
		p.change = func() error { return projectops.Rename(p.doc, strings.TrimSpace(name), path...) }
	}
	imgui.SameLineV(0, kit.Px(3))
	if kit.IconButton(kit.IconTrash, "Remove this "+noun) {
		p.set(nil, path...)
	}
}

// drawAdder asks for the name of something new, which starts as value.
func (p *panel) drawAdder(noun, value string, path []string) {
	imgui.SetNextItemWidth(max(imgui.ContentRegionAvail().X, 1))
	name, ok := kit.TextField("new "+noun, "Type a name to add "+noun, "")
	switch name = strings.TrimSpace(name); {
	case !ok || name == "":
	case yamltext.At(p.root, at(path, name)...) != nil:
		p.refusal = fmt.Errorf("there is already %s named %s", noun, name)
	default:
		p.set(yamltext.Fragment(value), at(path, name)...)
	}
}

func (p *panel) drawItems() {
	kit.Wrapped(kit.ColorDim, "Items are what inventories, pickups and merchants hold.")
	for item := range p.root.Get(projectops.Items).Children() {
		name := item.Key
		if name == "" {
			name = textOf(item.Get("name"))
		}
		if name == "" {
			name = item.Text
		}
		imgui.PushIDStr(name)
		if path := []string{projectops.Items, name}; kit.Header(kit.IconBolt, kit.ColorAccent, name) {
			p.drawName("item", path)
			p.drawText("Title", "What the player is shown.", name, item.Get("title"), at(path, "title"))
			p.drawValue("Stack", "How many fit in one slot.", "99", item.Get("stack"), at(path, "stack"))
			p.drawText("Resource", "Items of one resource are totalled together.", name, item.Get("resource"), at(path, "resource"))
			p.drawValue("Price", "What a merchant asks.", "0", item.Get("price"), at(path, "price"))
			p.drawValue("Key", "It opens locks up to this level.", "0", item.Get("key"), at(path, "key"))
			p.drawValue("Heals", "The health gained by using one up.", "0", item.Get("heals"), at(path, "heals"))
		}
		imgui.PopID()
	}
	imgui.Spacing()
	p.drawAdder("an item", "{}", []string{projectops.Items})
}

func (p *panel) drawLayers() {
	kit.Wrapped(kit.ColorDim, "A collider is on some of these layers, and meets some. The inspector lists them by these names.")
	for i, name := range p.parsed.Layers {
		label := fmt.Sprint("Layer ", i+1)
		kit.Property(label, fmt.Sprintf("It counts %d in collider.layers and collider.mask.", 1<<i))
		if typed, ok := kit.TextField(label, "No name", name); ok {
			p.change = func() error { return projectops.NameLayer(p.doc, i+1, typed) }
		}
	}
}
