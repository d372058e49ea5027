package assetops

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/vfs"
)

// onRevision says what an import does with a file whose name an asset of the project has, with other content.
type onRevision uint8

const (
	keepBoth onRevision = iota
	keepBothAndSay
	askFirst
	replace
)

// errRevised stops the import of a file about which the user is to be asked.
var errRevised = errors.New("the project has another version")

// Offer is an import that waits for the user to choose between the project's files and their revisions.
type Offer struct {
	Assets []string // that would be replaced
	// Replace and KeepBoth are the words of the import command for each answer.
	Replace, KeepBoth []string
}

// TakeOffers returns, once, the imports that wait for an answer.
func TakeOffers(d *core.Document) []Offer {
	m := core.StateOf[monitor](d)
	offers := m.offers
	m.offers = nil
	return offers
}

func offerOf(request importRequest, c *copier) Offer {
	words := c.undecided
	if request.folder != "" {
		words = append([]string{"--into", request.folder}, words...)
	}
	offer := Offer{Assets: c.revised, Replace: append([]string{"--replace"}, words...), KeepBoth: append([]string{"--keep-both"}, words...)}
	if request.place {
		offer.KeepBoth = append(offer.KeepBoth, "--place")
	}
	return offer
}

// earlierVersion returns the folder where a bundle would take the place of an asset of the same name, or "".
func (c *copier) earlierVersion(b *bundle) string {
	t := catalog.TypeOf(b.main)
	if c.onRevision == keepBoth || t != catalog.Model && t != catalog.Image {
		return ""
	}
	// Every pack has a wall.glb and every download a scene.gltf, so those count only in their own folder.
	common := c.inBulk || slices.Contains([]string{"scene", "model"}, strings.ToLower(catalog.Stem(b.main)))
	if c.before == nil {
		c.before = c.target.Index()
	}
	var near, far []string
	for _, name := range c.before.Named(path.Base(b.main)) {
		folder, ok := strings.CutSuffix("./"+name, "/"+b.main)
		if _, inside := vfs.Under(cmp.Or(c.folder, homeFolders[t]), name); !ok || c.brought[name] {
			continue
		} else if inside && (c.folder != "" || !common) {
			near = append(near, path.Clean(folder))
		} else if !common {
			far = append(far, path.Clean(folder))
		}
	}
	candidates := append(near, far...)
	if len(candidates) == 0 {
		return ""
	}
	// An earlier "Keep Both" leaves the copy deeper than the original.
	return slices.MinFunc(candidates[:cmp.Or(len(near), len(far))], func(a, b string) int { return len(a) - len(b) })
}

// settleRevision returns the folder that a bundle goes to, given the one where it would clash with nothing.
func (c *copier) settleRevision(b *bundle, free string) (string, error) {
	earlier := c.earlierVersion(b)
	if earlier == "" || c.fits(earlier, b) {
		return free, nil
	}
	asset := path.Join(earlier, b.main)
	switch {
	case c.onRevision == replace:
		return earlier, c.replaceIn(earlier, b)
	case c.target.IsFile(path.Join(free, b.main)): // this very version is there too
	case c.onRevision == askFirst:
		c.revised = append(c.revised, asset)
		return "", errRevised
	default:
		c.warnings = append(c.warnings, fmt.Sprintf("%s is another version, and is kept; to update it instead, use import --replace", asset))
	}
	return free, nil
}

// replaceIn overwrites the files of a bundle that differ, once their old content is in the trash.
// Their .meta files stay, and with them their identities and import settings.
func (c *copier) replaceIn(folder string, b *bundle) error {
	trash, err := newTrash(c.target)
	if err != nil {
		return err
	}
	changed := map[string][]byte{}
	for file, data := range b.files {
		name := path.Join(folder, file)
		if !c.target.IsFile(name) {
			continue
		}
		old, _, err := c.target.Read(name)
		if err == nil && !bytes.Equal(old, data) {
			changed[name], err = data, writeNew(c.target.DiskPath(path.Join(trash, name)), old)
		}
		if err != nil {
			return err
		}
	}
	for name, data := range changed {
		if err := writeNew(c.target.DiskPath(name), data); err != nil {
			return err
		}
		c.replaced = append(c.replaced, name)
	}
	return nil
}
