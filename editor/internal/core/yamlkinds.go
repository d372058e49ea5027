package core

import (
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/materialfile"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
	"github.com/diorama-editor/diorama/internal/scene/project"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// builtInKinds returns prefabs, materials, import settings and the project's settings.
func builtInKinds() []FileKind {
	material := yamlKind(catalog.Material.Extensions()[0], materialfile.Open, func(*Document, *yamltext.File, *yamltext.File) yamltext.MergeRules {
		return materialfile.MergeRules()
	})
	meta := yamlKind(catalog.MetaSuffix, catalog.OpenMeta, func(_ *Document, ours, theirs *yamltext.File) yamltext.MergeRules {
		return catalog.MetaMergeRules(ours, theirs)
	})
	meta.SavedAtOnce, meta.Locate = true, func(asset, _ string) string { return asset + catalog.MetaSuffix }
	settings := yamlKind(project.FileName, project.Open, func(d *Document, _, _ *yamltext.File) yamltext.MergeRules {
		return yamltext.MergeRules{Check: func(text []byte) error {
			_, _, err := d.editor.parseProject("", text)
			return err
		}}
	})
	settings.Held = func(d *Document) []FileConflict { return d.workspace.held.list(d) } // for all three
	return []FileKind{prefabKind(SceneSuffix), material, meta, settings}
}

// yamlKind is a kind of small file that merges by field, as git's merge driver merges it.
func yamlKind(suffix string, open func(string, []byte) (*yamltext.File, error), rules func(d *Document, ours, theirs *yamltext.File) yamltext.MergeRules) FileKind {
	merge := func(d *Document, path string, base, ours, theirs []byte) ([]byte, []FileConflict, error) {
		var files [3]*yamltext.File
		for i, text := range [][]byte{base, ours, theirs} {
			var err error
			if files[i], err = open(path, text); err != nil {
				return nil, nil, err
			}
		}
		own := rules(d, files[1], files[2])
		merged, found := yamltext.Merge(files[0], files[1], files[2], own)
		if own.Check != nil {
			if err := own.Check(merged); err != nil {
				return nil, nil, err
			}
		}
		// The merge lists its conflicts in the text, and the editor keeps them in the scene.
		var conflicts []FileConflict
		for _, c := range found {
			file, err := open(path, merged)
			if err != nil {
				return nil, nil, err
			}
			merged, conflicts = file.Rewrite(file.Resolve(c, yamltext.At(file.Root, c.Path...))), append(conflicts, yamlConflictOf(path, c))
		}
		return merged, conflicts, nil
	}
	resolve := func(d *Document, path string, content []byte, c FileConflict, side scenefile.Side) ([]byte, error) {
		file, err := open(path, content)
		if err != nil {
			return nil, err
		}
		conflict := yamltext.Conflict{Path: splitFieldPath(c.Field), Base: nodeOf(c.Base), Ours: nodeOf(c.Ours), Theirs: nodeOf(c.Theirs)}
		value := nodeOf(c.Value(side))
		if side == scenefile.Current {
			value = yamltext.At(file.Root, conflict.Path...)
		}
		resolved := file.Rewrite(file.Resolve(conflict, value))
		if check := rules(d, file, file).Check; check != nil {
			err = check(resolved)
		}
		return resolved, err
	}
	return FileKind{Suffix: suffix, Merge: merge, Resolve: resolve}
}

func yamlConflictOf(path string, c yamltext.Conflict) FileConflict {
	text := func(n *yamltext.Node) string {
		if n == nil {
			return ""
		}
		return yamltext.Inline(n)
	}
	keys := slices.Clone(c.Path)
	for i, key := range keys {
		keys[i] = strings.NewReplacer(`\`, `\\`, ".", `\.`).Replace(key)
	}
	return FileConflict{assets.Ref{Path: path}, strings.Join(keys, "."), text(c.Base), text(c.Ours), text(c.Theirs)}
}

// splitFieldPath parts keys at dots. A backslash keeps the next character in the key.
func splitFieldPath(field string) (keys []string) {
	var key []byte
	for i := 0; i < len(field); i++ {
		if field[i] == '.' {
			keys, key = append(keys, string(key)), key[:0]
			continue
		}
		if field[i] == '\\' && i+1 < len(field) {
			i++
		}
		key = append(key, field[i])
	}
	return append(keys, string(key))
}

func nodeOf(text string) *yamltext.Node {
	if text == "" {
		return nil
	}
	return yamltext.Fragment(text)
}
