package assetops

import (
	"cmp"
	"slices"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/vfs"
)

// withWords adapts a command that takes exactly count words.
func withWords(count int, run func(d *core.Document, words []string) (any, error)) func(*core.Document, core.Args) (any, error) {
	return func(d *core.Document, args core.Args) (any, error) {
		if err := args.Count(count, count); err != nil {
			return nil, err
		}
		return run(d, args.Words)
	}
}

// target returns what a search for uses is about, which may be missing.
func target(d *core.Document, written string) string {
	found, _ := locate(d, written)
	return cmp.Or(found, vfs.Slash(written))
}

func (o *Ops) actions() []core.Action {
	const menu = "File/Assets"
	return []core.Action{{
		Name: "import", Usage: "[--place] [--into FOLDER] [--replace | --keep-both] PATH...", Run: o.runImport,
		Help: "Copies files, or the models in a folder or a zip, into the project with the files that they need; --place also adds each named model to the scene, and --replace updates an asset of the same name. Result: their paths.",
	}, {
		Name: "assets", Usage: "[model | image | material | scene]", Help: "Lists the project's assets.", Run: list,
	}, {
		Name: "asset", Usage: "PATH_OR_ID", Help: "Describes an asset: its id, import settings, the files that it needs and its problems.",
		Run: withWords(1, func(d *core.Document, w []string) (any, error) { return o.describe(d, w[0]) }),
	}, {
		Name: "asset-problems", Help: "Lists the scene's missing and broken assets, import warnings, and overrides that no longer fit their model.",
		Run: func(d *core.Document, _ core.Args) (any, error) {
			loadAll(d)
			return findProblems(d), nil
		},
	}, {
		Name: "find-uses", Usage: "PATH", Help: "Lists the scenes, materials and models that use an asset, or anything in a folder.",
		Run: withWords(1, func(d *core.Document, w []string) (any, error) {
			return o.startSearch(d, target(d, w[0])).finish(), nil
		}),
	}, {
		Name: "select-uses", Usage: "PATH", Help: "Selects the entities that refer to an asset, or to anything in a folder. Result: how many.",
		Run: withWords(1, func(d *core.Document, w []string) (any, error) { return selectUsers(d, target(d, w[0])), nil }),
	}, {
		Name: "move-asset", Usage: "PATH TO", Help: "Moves an asset or a folder to a new path or into a folder. References follow. Result: its new path.",
		Run: withWords(2, func(d *core.Document, w []string) (any, error) { return o.move(d, w[0], w[1]) }),
	}, {
		Name: "rename-asset", Usage: "PATH NAME", Help: "Renames an asset or a folder. References follow. Result: its new path.",
		Run: withWords(2, func(d *core.Document, w []string) (any, error) { return o.rename(d, w[0], w[1]) }),
	}, {
		Name: "delete-asset", Usage: "[--force] PATH", Help: "Moves an asset or a folder to the project's .trash folder. Without --force it refuses one that is in use.",
		Run: func(d *core.Document, args core.Args) (any, error) {
			paths := slices.DeleteFunc(slices.Clone(args.Words), func(word string) bool { return word == "--force" })
			if len(paths) != 1 {
				return nil, args.Usage()
			}
			return nil, o.delete(d, paths[0], len(args.Words) > 1)
		},
	}, {
		Name: "restore-asset", Title: "Restore Deleted Asset", Menu: menu, Enabled: canRestore,
		Help: "Brings back the asset or folder that was deleted last. Result: its path.",
		Run:  func(d *core.Document, _ core.Args) (any, error) { return restore(d) },
	}, {
		Name: "new-folder", Usage: "PATH", Help: "Makes a folder in the project.",
		Run: withWords(1, func(d *core.Document, w []string) (any, error) { return makeNew(d, w[0], catalog.Folder) }),
	}, {
		Name: "new-material", Usage: "PATH", Help: "Makes a material file with the default values. Result: its path.",
		Run: withWords(1, func(d *core.Document, w []string) (any, error) { return makeNew(d, w[0], catalog.Material) }),
	}, {
		Name: "apply-asset", Usage: "PATH", Help: "Puts a material or an image on the selection, or makes an HDR image the sky.",
		Run: withWords(1, func(d *core.Document, w []string) (any, error) { return nil, apply(d, w[0]) }),
	}, {
		Name: "relink", Usage: "OLD NEW", Help: "Points the references to OLD, in the scene and in the project's materials, at the file NEW. Result: how many.",
		Run: withWords(2, func(d *core.Document, w []string) (any, error) { return o.relink(d, w[0], w[1]) }),
	}, {
		Name: "update-asset-paths", Title: "Update Paths of Moved Assets", Menu: menu,
		Help: "Writes the present path of each moved asset into the scene's references. Result: how many.",
		Run:  func(d *core.Document, _ core.Args) (any, error) { return updatePaths(d) },
	}, {
		Name: "import-setting", Usage: "PATH KEY VALUE", Help: "Sets scale, up_axis or collider of a model, or color_space of an image, in its .meta file.",
		Run: withWords(3, func(d *core.Document, w []string) (any, error) { return nil, setImportSetting(d, w[0], w[1], w[2]) }),
	}, {
		Name: "reimport", Usage: "PATH", Help: "Imports an asset again, though its file has not changed.",
		Run: withWords(1, func(d *core.Document, w []string) (any, error) {
			name, _, err := d.Library().Resolve(assets.Ref{Path: w[0]})
			if err == nil {
				d.Library().Reimport(name)
				refresh(d, name)
			}
			return nil, err
		}),
	}, {
		Name: "cancel-imports", Title: "Cancel Imports", Menu: menu, Help: "Stops the imports that are running or waiting.",
		Enabled: func(d *core.Document) bool { return Pending(d) > 0 },
		Run: func(d *core.Document, _ core.Args) (any, error) {
			d.Library().Cancel()
			core.StateOf[background](d).cancel()
			return nil, nil
		},
	}}
}
