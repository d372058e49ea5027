// Package terrainui asks for the files of a terrain's heightmap commands, and offers them in the inspector.
package terrainui

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// Add puts the dialogs and the buttons into a window.
func Add(host *kit.Host, ed *core.Editor) {
	askFirst(host, ed, "import-heightmap", kit.FileRequest{Title: "Import Heightmap", Button: "Import", Suffixes: []string{".png", ".tif", ".tiff", ".raw", ".r16"}},
		func(path string) { ed.Do("import-heightmap", path) })
	askFirst(host, ed, "export-heightmap", kit.FileRequest{Title: "Export Heightmap", Mode: kit.SaveFile, Name: "heightmap.png", Suffixes: []string{".png", ".raw", ".r16"}},
		func(path string) {
			result, err := ed.Call("export-heightmap", path)
			if heights, ok := result.(map[string]float64); ok && err == nil {
				ed.Log.Info("Exported the heightmap. Black is %v m and white is %v m.", heights["black"], heights["white"])
			}
			ed.Log.Error(err)
		})
	host.Sections = append(host.Sections, kit.Section{Component: "terrain", Draw: func() {
		if imgui.Button("Sculpt") {
			ed.Do("tool", "terrain")
		}
		if imgui.SameLine(); imgui.Button("Import…") {
			ed.Do("import-heightmap")
		}
		if imgui.SameLine(); imgui.Button("Export…") {
			ed.Do("export-heightmap")
		}
	}})
}

// askFirst has an action that is given no file, outside a script, ask for one.
func askFirst(host *kit.Host, ed *core.Editor, name string, request kit.FileRequest, done func(path string)) {
	action := ed.Action(name)
	run := action.Run
	action.Run = func(d *core.Document, args core.Args) (any, error) {
		if len(args.Words) > 0 || ed.Scripted() || !action.Enabled(d) {
			return run(d, args)
		}
		request.Dir, request.Done = d.Root(), done
		host.ChooseFile(request)
		return nil, nil
	}
}
