package terrain

import (
	"fmt"

	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

// CheckTile says why a game could not use a tile's file.
func CheckTile(files *catalog.Catalog, name string) error {
	data, _, err := files.Read(name)
	if err != nil {
		return err
	}
	if _, conflicts, err := parse(data); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	} else if len(conflicts) > 0 {
		return fmt.Errorf("%s: a merge has left a conflict; open the scene in Diorama to choose", name)
	}
	return nil
}
