package inspectops

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/core"
	projectfile "github.com/diorama-editor/diorama/internal/scene/project"
)

func runNameLayer(d *core.Document, args core.Args) (any, error) {
	if err := args.Count(2, 2); err != nil {
		return nil, err
	}
	number, err := strconv.Atoi(args.Words[0])
	if err != nil || number < 1 || number > projectfile.LayerCount {
		return nil, fmt.Errorf("a layer's number is from 1 to %d, not %q", projectfile.LayerCount, args.Words[0])
	}
	return nil, d.Edit(fmt.Sprint("Name layer ", number), func(tx *core.Tx) error {
		return tx.EditFile(assets.Ref{Path: projectfile.FileName}, func(content []byte) ([]byte, error) {
			return projectfile.NameLayer(content, number, strings.TrimSpace(args.Words[1]))
		})
	})
}
