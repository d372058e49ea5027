package prefabs

import (
	"cmp"
	"errors"
	"path"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

// SuggestVariantPath returns a free path beside the source of the active entity's prefab.
func SuggestVariantPath(d *core.Document) string {
	source := Source(d, Owner(d.World(), d.Selection().Active()))
	return freePath(d, path.Dir(source), catalog.Stem(path.Base(source))+" Variant")
}

// runMakeVariant makes a prefab of one instance. The new source holds that instance with its
// overrides and added children, so the first source's other changes still reach it.
func runMakeVariant(d *core.Document, args core.Args) (any, error) {
	instances, err := selectedInstances(d)
	if err = cmp.Or(args.Count(0, 1), err); err != nil {
		return nil, err
	}
	if len(instances) > 1 {
		return nil, errors.New("a variant is made of one instance; select only that")
	}
	if len(args.Words) == 0 {
		args.Words = []string{SuggestVariantPath(d)}
	}
	return makeFrom(d, "Make Variant of", instances, args.Words[0])
}
