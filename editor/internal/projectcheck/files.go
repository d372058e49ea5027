package projectcheck

import (
	"errors"
	"os"
	"strings"

	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/materialfile"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

func isMeta(name string) bool {
	asset, ok := strings.CutSuffix(name, catalog.MetaSuffix)
	return ok && catalog.TypeOf(asset) != catalog.Unknown
}

// checkMeta passes over one that is not there, since an asset need not have any.
func (c *Checker) checkMeta(path string) {
	if _, err := os.Lstat(path); errors.Is(err, os.ErrNotExist) {
		return
	}
	c.checkText(path, catalog.OpenMeta, func(data []byte) error {
		_, err := catalog.ParseMeta(path, data)
		return err
	})
}

func (c *Checker) checkMaterial(path string) {
	c.checkText(path, materialfile.Open, func(data []byte) error {
		_, unknown, err := materialfile.Inspect(path, data)
		for _, warning := range unknown {
			c.Report(warning, true)
		}
		return err
	})
}

// checkText reports, once, what stops a small file from being read and the conflicts that it lists.
func (c *Checker) checkText(path string, open func(string, []byte) (*yamltext.File, error), parse func([]byte) error) {
	if !c.firstSight(path) {
		return
	}
	data, err := os.ReadFile(path)
	if err == nil {
		err = parse(data)
	}
	if err != nil {
		c.reportUnreadable(path, err)
		return
	}
	file, _ := open(path, data) // parse has opened it
	for _, conflict := range file.Unresolved() {
		c.Report(conflict, false)
	}
}
