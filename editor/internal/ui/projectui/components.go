package projectui

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/projectops"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

var assetTypes = []string{"any", "model", "image", "material", "scene"}

// needed is what a type cannot be declared without.
var needed = map[engine.Kind]string{
	engine.KindEnum: "{options: [first, second]}", engine.KindList: "{of: string}", engine.KindStruct: "{fields: {value: float}}",
}

func (p *panel) drawComponents() {
	kit.Wrapped(kit.ColorDim, "Your game's own components. Entities get them through Add Component, and a scene has one of each setting.")
	for _, s := range p.parsed.Declared {
		path, icon, noun := []string{projectops.Components, s.Name}, kit.IconComponent, "component"
		if s.Setting {
			path[0], icon, noun = projectops.Settings, kit.IconGlobe, "setting"
		}
		imgui.PushIDStr(s.Name)
		if kit.Header(icon, kit.ColorAccent, s.Name) {
			p.drawName(noun, path)
			p.drawText("Description", "Its tooltip in the inspector.", "", yamltext.At(p.root, at(path, "doc")...), at(path, "doc"))
			p.drawFields(s.Fields, at(path, "fields"))
		}
		imgui.PopID()
	}
	imgui.Spacing()
	p.drawAdder("a component", "{}", []string{projectops.Components})
	p.drawAdder("a scene setting", "{}", []string{projectops.Settings})
}

func (p *panel) drawFields(fields []*engine.Field, path []string) {
	imgui.IndentV(kit.Px(12))
	defer imgui.UnindentV(kit.Px(12))
	for _, f := range fields {
		imgui.PushIDStr(f.Name)
		if path := at(path, f.Name); kit.Header(0, kit.ColorDim, f.Name) {
			p.drawName("field", path)
			p.drawField(f, path)
			p.drawText("Description", "Its tooltip in the inspector.", "", yamltext.At(p.root, at(path, "doc")...), at(path, "doc"))
		}
		imgui.PopID()
	}
	p.drawAdder("a field", "float", path)
	imgui.Spacing()
}

func (p *panel) drawField(f *engine.Field, path []string) {
	n := yamltext.At(p.root, path...)
	p.drawType(f, n, path)
	switch f.Kind {
	case engine.KindStruct:
		p.drawFields(f.Fields, at(path, "fields"))
		return
	case engine.KindList:
		imgui.PushIDStr("of")
		kit.Dim("Each item:")
		imgui.IndentV(kit.Px(12))
		p.drawField(f.Elem, at(path, "of"))
		imgui.UnindentV(kit.Px(12))
		imgui.PopID()
		return
	case engine.KindEntity:
		return
	case engine.KindAsset:
		kit.Property("Takes", "The type of file that it may refer to.")
		if index := max(slices.Index(assetTypes, f.AssetType), 0); kit.Combo("asset", &index, assetTypes) && index > 0 {
			p.set(yamltext.Word(assetTypes[index]), at(path, "asset")...)
		} else if index == 0 && f.AssetType != "" {
			p.set(nil, at(path, "asset")...)
		}
		return
	case engine.KindEnum:
		p.drawTyped("Options", "The choices, with commas between them.", "", strings.Join(f.Options, ", "), listOfWords, at(path, "options"))
	case engine.KindInt, engine.KindFloat, engine.KindVec2, engine.KindVec3:
		p.drawValue("Minimum", "", "None", n.Get("min"), at(path, "min"))
		p.drawValue("Maximum", "", "None", n.Get("max"), at(path, "max"))
		p.drawText("Unit", "Shown after the number, such as m or deg.", "None", n.Get("unit"), at(path, "unit"))
	}
	const tooltip = "What a new component has. Scenes leave out a value that equals it, so such values change with it."
	if hint := scenefile.FormatValue(f, f.Default); f.Kind == engine.KindString || f.Kind == engine.KindEnum || f.Kind == engine.KindColor {
		p.drawText("Default", tooltip, strings.Trim(hint, `"`), n.Get("default"), at(path, "default"))
	} else {
		p.drawValue("Default", tooltip, hint, n.Get("default"), at(path, "default"))
	}
}

// drawType keeps of a field only what every type has.
func (p *panel) drawType(f *engine.Field, n *yamltext.Node, path []string) {
	var names []string
	for kind := engine.KindBool; kind <= engine.KindYAML; kind++ {
		names = append(names, kind.String())
	}
	kit.Property("Type", "")
	index := int(f.Kind - engine.KindBool)
	if !kit.Combo("type", &index, names) {
		return
	}
	field := yamltext.NewMap(true)
	field.Add("type", yamltext.Word(names[index]))
	for entry := range yamltext.Fragment(needed[engine.KindBool+engine.Kind(index)]).Children() {
		field.Add(entry.Key, entry)
	}
	field.Add("doc", n.Get("doc"))
	field.Add("former", n.Get("former"))
	p.set(field.Node, path...)
}

func listOfWords(text string) *yamltext.Node {
	list := yamltext.NewSeq(true)
	for word := range strings.SplitSeq(text, ",") {
		if word = strings.TrimSpace(word); word != "" {
			list.Add("", yamltext.String(word))
		}
	}
	return list.Node
}
