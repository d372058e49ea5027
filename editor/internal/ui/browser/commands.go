package browser

import (
	"path"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/assetops"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

// activate does what a double click means for each type.
func (p *Panel) activate(e catalog.Entry) {
	switch e.Type {
	case catalog.Folder:
		p.open(e.Path)
	case catalog.Scene:
		p.openInTab(e.Path)
	case catalog.Model:
		p.editor.Do("create", e.Path)
	case catalog.Unknown:
		if catalog.IsZip(e.Path) {
			p.editor.Do("import", e.Path)
		}
	case catalog.Image:
		p.editor.Do("apply-asset", e.Path)
	case catalog.Material:
		if p.host.EditMaterial != nil {
			p.host.EditMaterial(e.Path)
		}
	}
}

func (p *Panel) openInTab(name string) { p.editor.Do("open", assetops.Files(p.doc).DiskPath(name)) }

func (p *Panel) itemMenu(e catalog.Entry) {
	switch e.Type {
	case catalog.Model, catalog.Scene:
		if kit.MenuItem(kit.IconPlus, "Add to Scene", e.Path != p.doc.ProjectPath()) {
			p.editor.Do("create", e.Path)
		}
		if kit.MenuItem(kit.IconEye, map[bool]string{true: "Open", false: "Preview in a Tab"}[e.Type == catalog.Scene], true) {
			p.openInTab(e.Path)
		}
	case catalog.Unknown:
		if catalog.IsZip(e.Path) && kit.MenuItem(kit.IconImport, "Import", true) {
			p.activate(e)
		}
	case catalog.Image, catalog.Material:
		sky := assetops.IsSky(p.doc, e.Path)
		title := map[bool]string{true: "Use as Sky", false: "Apply to Selection"}[sky]
		if kit.MenuItem(kit.IconBrush, title, sky || p.doc.Selection().Len() > 0) {
			p.editor.Do("apply-asset", e.Path)
		}
		if e.Type == catalog.Material && kit.MenuItem(kit.IconMaterial, "Edit", true) {
			p.activate(e)
		}
	}
	if kit.MenuItem(kit.IconSearch, "Find Uses", true) {
		p.selected = []string{e.Path}
		p.findUses(e.Path)
	}
	if kit.MenuItem(kit.IconSelect, "Select Uses in Scene", true) {
		p.selectUses(e.Path)
	}
	if p.listing.key.flat() && kit.MenuItem(kit.IconFolderOpen, "Show in Folder", true) {
		p.Reveal(e.Path)
	}
	if kit.MenuItem(kit.IconCopy, "Copy Path", true) {
		imgui.SetClipboardText(e.Path)
	}
	imgui.Separator()
	if (e.Type == catalog.Model || e.Type == catalog.Image) && kit.MenuItem(kit.IconReset, "Reimport", true) {
		p.editor.Do("reimport", e.Path)
		p.previews.get(p.doc, e.Path).stale = true
	}
	if kit.MenuItem(kit.IconEdit, "Rename…", p.editable(e.Path)) {
		p.askRename(e.Path)
	}
	if kit.MenuItem(kit.IconTrash, "Delete…", p.editable(e.Path)) {
		p.askDelete(slices.Clone(p.selected))
	}
}

func (p *Panel) selectUses(name string) {
	if p.editor.Do("select-uses", name) && p.doc.Selection().Len() == 0 {
		p.editor.Log.Info("No entity of this scene refers to %s", name)
	}
}

func (p *Panel) folderMenu() {
	if kit.MenuItem(kit.IconImport, "Import…", true) {
		p.chooseImport()
	}
	if kit.MenuItem(kit.IconFolderOpen, "Import a Folder…", true) {
		p.host.ChooseFile(kit.FileRequest{Title: "Import a Folder", Mode: kit.ChooseFolder, Button: "Import", Done: func(dir string) { p.importHere(dir) }})
	}
	for _, kind := range []struct {
		icon        kit.Icon
		title, verb string
	}{{kit.IconFolder, "Folder", "new-folder"}, {kit.IconMaterial, "Material", "new-material"}} {
		if folder := p.folder; kit.MenuItem(kind.icon, "New "+kind.title+"…", p.editable(folder)) {
			p.prompt = &prompt{title: "New " + kind.title, button: "Create", text: strings.ToLower(kind.title), line: func(name string) []string {
				return []string{kind.verb, folder + "/" + name}
			}}
		}
	}
	if kit.MenuItem(kit.IconUndo, "Restore Deleted Asset", p.editor.Action("restore-asset").Enabled(p.doc)) {
		p.editor.Do("restore-asset")
	}
}

func (p *Panel) chooseImport() {
	suffixes := slices.Concat(catalog.Model.Extensions(), catalog.Image.Extensions(), catalog.Material.Extensions(), catalog.Scene.Extensions(), []string{".zip"})
	p.host.ChooseFile(kit.FileRequest{Title: "Import", Button: "Import", Suffixes: suffixes, DoneMany: p.importHere})
}

func (p *Panel) importHere(files ...string) {
	if p.folder != "." {
		files = append([]string{"--into", p.folder}, files...)
	}
	p.editor.Do("import", files...)
}

// askReplace lets the user say whether imported files are revisions of the project's.
func (p *Panel) askReplace(offer assetops.Offer) {
	what := kit.Count(len(offer.Assets), "asset", "assets")
	if len(offer.Assets) == 1 {
		what = path.Base(offer.Assets[0])
	}
	p.host.Ask(kit.Question{
		Title: "Replace " + what + "?", Details: offer.Assets,
		Text: "The project has another version under the same name. Replacing it updates every scene that uses it, and keeps the old file in the project's .trash folder.",
		Answers: []kit.Answer{
			{Label: "Replace", Do: func() { p.editor.Do("import", offer.Replace...) }},
			{Label: "Keep Both", Do: func() { p.editor.Do("import", offer.KeepBoth...) }},
			{Label: "Cancel"},
		},
	})
}

// askDelete looks for what uses the assets, and then asks.
func (p *Panel) askDelete(names []string) {
	d, waiting := p.doc, len(names)
	var users []string
	for _, name := range names {
		p.ops.FindUses(d, name, func(uses []assetops.Use) {
			for _, deleted := range names {
				uses = assetops.FromOutside(uses, deleted)
			}
			for _, use := range uses {
				if line := use.String(); use.Asset != names[0] || len(names) > 1 {
					users = append(users, line+" uses "+path.Base(use.Asset))
				} else {
					users = append(users, line)
				}
			}
			if waiting--; waiting == 0 {
				p.host.Ask(p.deleteQuestion(names, users))
			}
		})
	}
}

func (p *Panel) deleteQuestion(names, users []string) kit.Question {
	what := kit.Count(len(names), "asset", "assets")
	if len(names) == 1 {
		what = path.Base(names[0])
	}
	text := "Nothing in the project uses it."
	if len(users) > 0 {
		text = "These use it, and will show it as missing."
	}
	remove := func() {
		for _, name := range names {
			if _, err := assetops.Files(p.doc).Stat(name); err == nil { // it may have gone with its folder
				p.editor.Do("delete-asset", "--force", name)
			}
		}
	}
	return kit.Question{
		Title: "Delete " + what + "?", Text: text + " It goes to the project's .trash folder.", Details: users,
		Answers: []kit.Answer{{Label: "Delete", Danger: true, Do: remove}, {Label: "Cancel"}},
	}
}

// prompt asks for a name, and runs a command with it whose result is a path.
type prompt struct {
	title, button, text string
	line                func(name string) []string
	problem             string
	focused             bool
}

func (p *Panel) askRename(name string) {
	text := path.Base(name)
	if assetops.Files(p.doc).IsFile(name) {
		text = catalog.Stem(name)
	}
	p.prompt = &prompt{title: "Rename " + path.Base(name), button: "Rename", text: text, line: func(to string) []string {
		if ext := catalog.Ext(name); text != path.Base(name) && !strings.HasSuffix(to, ext) {
			to += ext
		}
		return []string{"rename-asset", name, to}
	}}
}

func (p *Panel) drawPrompt() {
	q := p.prompt
	if q == nil || !kit.BeginModal("asset name", q.title, kit.V(kit.Px(420), 0)) {
		return
	}
	if !q.focused {
		imgui.SetKeyboardFocusHere()
		q.focused = true
	}
	imgui.SetNextItemWidth(-1)
	accepted := imgui.InputTextWithHint("##name", "Name", &q.text, imgui.InputTextFlagsEnterReturnsTrue|imgui.InputTextFlagsAutoSelectAll, nil)
	if q.problem != "" {
		kit.Wrapped(kit.ColorError, q.problem)
	}
	imgui.Spacing()
	accepted = kit.FilledButton(q.button, kit.ColorPrimary, kit.Px(90)) || accepted
	imgui.SameLine()
	done := imgui.ButtonV("Cancel", kit.V(kit.Px(90), 0)) || kit.Dismissed()
	if accepted {
		line := q.line(strings.TrimSpace(q.text))
		if result, err := p.editor.Call(line[0], line[1:]...); err != nil {
			q.problem, q.focused = err.Error(), false
		} else {
			p.Reveal(result.(string))
			done = true
		}
	}
	if kit.EndModal(done); done {
		p.prompt = nil
	}
}
