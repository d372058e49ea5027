package catalog

import (
	"slices"

	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// MetaMergeRules merges a .meta so that only its import settings can conflict.
func MetaMergeRules(ours, theirs *yamltext.File) yamltext.MergeRules {
	return yamltext.MergeRules{
		Decide: func(path []string, _, o, t *yamltext.Node) (*yamltext.Node, bool) {
			if len(path) != 1 {
				return nil, false
			}
			switch path[0] {
			case "id", "path", "hash", "size": // the next scan corrects the last three
				return o, true
			case "former_paths", "former_ids":
				return union(o, t), true
			}
			return nil, false
		},
		Finish: func(root *yamltext.Node) *yamltext.Node {
			// Each side may have given the asset an id, and its scenes hold that one.
			others := yamltext.NewSeq(false)
			for _, side := range []*yamltext.File{ours, theirs} {
				if id := side.Root.Get("id"); !yamltext.Same(id, root.Get("id")) {
					others.Add("", id)
				}
			}
			if others.First == nil {
				return root
			}
			return yamltext.With(root, union(root.Get("former_ids"), others.Node), "former_ids")
		},
		Check: func(data []byte) error {
			_, err := ParseMeta("", data)
			return err
		},
	}
}

func union(a, b *yamltext.Node) *yamltext.Node {
	list := yamltext.NewSeq(false)
	var seen []string
	for _, item := range slices.AppendSeq(slices.Collect(a.Children()), b.Children()) {
		if !slices.Contains(seen, item.Text) {
			seen = append(seen, item.Text)
			list.Add("", item)
		}
	}
	return list.Node
}
