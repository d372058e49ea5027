package inspector

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/keys"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/look"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/internal/anim/humanoid"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

// maxOptions bounds a picker's list. Typing narrows it.
const maxOptions = 2000

// browse is the value of the option that opens the file dialog. No path holds a NUL.
const browse = "\x00"

var noneOption = option{Badge: look.Badge{Icon: kit.IconClose, Color: kit.ColorFaint}, title: "None", aside: true}

// browsed is a file that the dialog chose for the field with that ImGui id.
type browsed struct {
	field imgui.ID
	path  string
}

func (p *Panel) drawAsset(f *engine.Field, v engine.Value, m mixed, none string) change {
	badge, ink, text, help := p.describeAsset(f, v.Asset())
	text = cmp.Or(text, none)
	if m != 0 {
		badge, ink, text, help = look.Badge{}, kit.ColorFaint, kit.Mixed, ""
	}
	clicked, cleared := pickerButton(badge, ink, text, m != 0 || !v.Asset().IsZero())
	kit.Tooltip(help)
	id, suffixes := imgui.ItemID(), kit.Suffixes(f.AssetType)
	if dragged, ok := kit.DraggedAsset(); ok && takesFile(f, dragged) {
		if _, dropped := kit.DropTarget(true); dropped {
			return p.useAsset(dragged)
		}
	}
	chosen, ok := p.picker.draw(clicked, p.host, func(query string) []option { return p.assetOptions(f, query) })
	switch {
	case p.browsed.field == id:
		chosen, p.browsed = p.browsed.path, browsed{}
		return p.useAsset(chosen)
	case cleared || ok && chosen == "":
		return setTo(engine.AssetValue(assets.Ref{}))
	case chosen == browse:
		p.host.ChooseFile(kit.FileRequest{Title: "Choose a File for " + kit.Title(f.Name), Button: "Choose", Suffixes: suffixes,
			Done: func(path string) { p.browsed = browsed{id, path} }})
	case ok:
		return p.useAsset(chosen)
	}
	return change{}
}

func (p *Panel) useAsset(path string) change {
	ref, err := p.doc.UseAsset(path)
	if err != nil {
		return change{err: err}
	}
	return setTo(engine.AssetValue(ref))
}

func (p *Panel) describeAsset(f *engine.Field, ref assets.Ref) (badge look.Badge, ink kit.Color, text, help string) {
	if ref.IsZero() {
		return badge, kit.ColorFaint, "", "Click to choose a file, or drop one here from the Assets panel."
	}
	library := p.doc.Library()
	current, _, err := library.Resolve(ref)
	switch f.AssetType {
	case "model":
		err = library.Model(ref).Err()
	case "image":
		err = library.Image(ref).Err()
	case "material":
		err = library.Material(ref).Err()
	}
	if err != nil {
		return look.Badge{Icon: kit.IconWarning, Color: kit.ColorError}, kit.ColorError, path.Base(ref.String()),
			err.Error() + "\nClick to choose another file."
	}
	current = cmp.Or(current, ref.Path)
	badge.Icon, badge.Color = kit.FileIcon(current)
	return badge, kit.ColorText, path.Base(current), current
}

// projectFiles lists the project's accepted assets, with those that are yet to be written.
func projectFiles(d *core.Document, accept func(path string) bool) (files []string) {
	if index := catalog.Of(d.Library().FS()).Ready(); index != nil {
		for _, t := range []catalog.Type{catalog.Model, catalog.Image, catalog.Material, catalog.Scene} {
			files = append(files, index.OfType(t)...)
		}
	}
	files = slices.DeleteFunc(append(files, d.PendingFiles()...), func(file string) bool {
		return !accept(file) || file == d.ProjectPath()
	})
	slices.Sort(files)
	return slices.Compact(files)
}

func (p *Panel) assetOptions(f *engine.Field, query string) []option {
	options := []option{noneOption, {Badge: look.Badge{Icon: kit.IconFolderOpen, Color: kit.ColorDim}, title: "Browse…", value: browse, aside: true}}
	return appendFiles(options, projectFiles(p.doc, func(file string) bool { return takesFile(f, file) }), query)
}

func takesFile(f *engine.Field, file string) bool {
	return kit.HasSuffix(file, kit.Suffixes(f.AssetType)) && f.Check(engine.AssetValue(assets.Ref{Path: file})) == nil
}

// pickAsset is the same field for other panels.
func (p *Panel) pickAsset(file, none string, accept func(path string) bool) (string, bool) {
	badge, ink, text := look.Badge{}, kit.ColorFaint, none
	if file != "" {
		badge.Icon, badge.Color = kit.FileIcon(file)
		ink, text = kit.ColorText, path.Base(file)
	}
	clicked, cleared := pickerButton(badge, ink, text, file != "")
	if dragged, ok := kit.DraggedAsset(); ok && accept(dragged) {
		if _, dropped := kit.DropTarget(true); dropped {
			return dragged, true
		}
	}
	chosen, ok := p.listAssets(clicked, accept)
	return chosen, ok || cleared
}

func (p *Panel) listAssets(open bool, accept func(path string) bool) (string, bool) {
	return p.picker.draw(open, p.host, func(query string) []option {
		return appendFiles(nil, projectFiles(p.editor.Active(), accept), query)
	})
}

func appendFiles(options []option, files []string, query string) []option {
	for _, file := range files {
		if len(options) < maxOptions && kit.Matches(file, query) {
			dir, name := path.Split(file)
			icon, color := kit.FileIcon(name)
			options = append(options, option{Badge: look.Badge{Icon: icon, Color: color}, title: name,
				details: strings.TrimSuffix(dir, "/"), help: file, value: file, asset: file})
		}
	}
	return options
}

func (p *Panel) drawEntity(v engine.Value, m mixed) change {
	w := p.world
	target, found := w.Find(v.ID)
	badge, ink, text, help := look.Badge{}, kit.ColorFaint, "None", "Click to choose an entity, or drop one here from the hierarchy."
	switch {
	case m != 0:
		text = kit.Mixed
	case v.ID == uuid.Nil:
	case !found:
		badge, ink, text = look.Badge{Icon: kit.IconWarning, Color: kit.ColorError}, kit.ColorError, "Missing entity"
		help = fmt.Sprintf("No entity has the id %s. The reference is kept.", v.ID)
	default:
		badge, ink, text, help = look.Entity(w, target), kit.ColorText, look.Name(w, target), core.PathOf(w, target)+keys.Labelled("\nCtrl+click selects it.")
	}
	clicked, cleared := pickerButton(badge, ink, text, m != 0 || v.ID != uuid.Nil)
	kit.Tooltip(help)
	if id, ok := kit.DraggedEntity(); ok {
		if _, dropped := kit.DropTarget(true); dropped {
			return setTo(engine.EntityValue(id))
		}
	}
	if clicked && found && imgui.CurrentIO().KeyCtrl() {
		selection := p.doc.Selection()
		p.afterwards, clicked = func() { selection.Set(target) }, false
	}
	chosen, ok := p.picker.draw(clicked, p.host, p.entityOptions)
	if !ok && !cleared {
		return change{}
	}
	id, _ := uuid.Parse(chosen) // None gives the nil id
	return setTo(engine.EntityValue(id))
}

func (p *Panel) entityOptions(query string) []option {
	w, options := p.world, []option{noneOption}
	for e := range w.Descendants(w.Root()) {
		if len(options) == maxOptions {
			break
		}
		if !kit.Matches(w.Name(e), query) {
			continue
		}
		o := option{Badge: look.Entity(w, e), title: look.Name(w, e), value: w.ID(e).String()}
		if parent := w.Parent(e); parent != w.Root() {
			o.details = "in " + look.Name(w, parent)
		}
		options = append(options, o)
	}
	return options
}

// drawString offers a list for a text that names something, such as a clip, and is a plain field otherwise.
func (p *Panel) drawString(f *engine.Field, v engine.Value, m mixed) change {
	names, known := p.namesFor(f)
	if !known {
		if text, ok := drawText(v.Text, m); ok {
			return setTo(engine.StringValue(text))
		}
		return change{}
	}
	badge, ink, text, help := look.Badge{}, kit.ColorText, v.Text, ""
	switch {
	case m != 0:
		ink, text = kit.ColorFaint, kit.Mixed
	case text == "":
		ink, text = kit.ColorFaint, "None"
	case !slices.Contains(names, text):
		badge, help = look.Badge{Icon: kit.IconWarning, Color: kit.ColorWarning}, fmt.Sprintf("There is no %s named %q.", f.Hint, text)
	}
	clicked, cleared := pickerButton(badge, ink, text, m != 0 || v.Text != "")
	kit.Tooltip(help)
	chosen, ok := p.picker.draw(clicked, p.host, func(query string) []option {
		options := []option{noneOption}
		for _, name := range names {
			if kit.Matches(name, query) {
				options = append(options, option{Badge: look.Badge{Icon: kit.IconBlank}, title: name, value: name})
			}
		}
		slices.SortStableFunc(options[1:], func(a, b option) int { return btoi(b.value == query) - btoi(a.value == query) })
		if query != "" && !slices.Contains(names, query) {
			options = append(options, option{Badge: look.Badge{Icon: kit.IconEdit, Color: kit.ColorDim}, title: query, details: "as typed", value: query})
		}
		return options
	})
	if !ok && !cleared {
		return change{}
	}
	return setTo(engine.StringValue(chosen))
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

// namesFor lists what a hinted field of the active entity can name. known is false when there is no such list.
func (p *Panel) namesFor(f *engine.Field) (names []string, known bool) {
	if f.Hint == "" {
		return nil, false
	}
	if choices := p.host.Choices[f.Hint]; choices != nil {
		names = choices()
		return names, len(names) > 0
	}
	model := p.modelFor(f.Hint)
	if model == nil {
		return nil, false
	}
	switch f.Hint {
	case "clip":
		for _, clip := range anim.ClipsOf(p.doc.Library(), model, p.world.Animators.Get(p.active())).Clips {
			names = append(names, clip.Name)
		}
	case "mask":
		for role := range humanoid.RoleCount {
			if !role.IsFinger() {
				names = append(names, role.String())
			}
		}
		fallthrough
	case "bone", "node":
		// A mesh draws one node's own mesh, and a model can hide any node.
		for _, node := range model.Whole().Nodes {
			if f.Schema().Name != "mesh" || node.Mesh != assets.None {
				names = append(names, node.Name)
			}
		}
	case "variant":
		names = model.Variants
	case "slot":
		for _, material := range model.Materials {
			names = append(names, material.Name)
		}
	}
	return names, len(names) > 0
}

func (p *Panel) modelFor(hint string) *assets.Model {
	w, e, library := p.world, p.active(), p.doc.Library()
	switch mesh := w.Meshes.Get(e); {
	case hint == "bone":
		return w.Geometry(w.Parent(e), library)
	case hint == "node" && mesh != nil && !mesh.Asset.IsZero():
		return library.Model(mesh.Asset).Get()
	}
	return w.Geometry(e, library)
}
