package browser

import (
	"cmp"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/editor/internal/assetops"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/scene/project"
)

// listing is what the panel shows. It is rebuilt only when its key changes, so a frame costs the same in any project.
type listing struct {
	key     listingKey
	items   []catalog.Entry
	folders []string // depth first, starting with the root
}

type listingKey struct {
	index         *catalog.Index
	folder, query string
	filter        int
	outside       string
	// modified is the folder's own time, since the index does not follow files of unknown types.
	modified int64
}

// flat reports whether the items come from every folder below the current one.
func (k listingKey) flat() bool { return strings.TrimSpace(k.query) != "" || k.filter != 0 }

func (p *Panel) refreshListing() {
	index, outside := assetops.Files(p.doc).Ready(), assetops.Outside(p.doc)
	if index == nil {
		return
	}
	for _, exists := index.Find(p.folder); !exists && p.folder != "."; _, exists = index.Find(p.folder) {
		if parent := path.Dir(p.folder); parent == p.folder {
			p.folder = "."
		} else {
			p.folder = parent
		}
	}
	key, l := listingKey{index, p.folder, p.query, p.filter, strings.Join(outside, "\n"), p.folderTime()}, &p.listing
	if key == l.key {
		return
	}
	if key.index != l.key.index {
		l.folders = index.OfType(catalog.Folder)
		slices.SortFunc(l.folders, compareNames)
		l.folders = slices.Insert(l.folders, 0, ".")
		p.selected = slices.DeleteFunc(p.selected, func(name string) bool {
			_, exists := index.Find(name)
			return !exists && !slices.Contains(outside, name) && (catalog.TypeOf(name) != catalog.Unknown || !assetops.Files(p.doc).IsFile(name))
		})
	}
	l.key, l.items = key, nil
	entries := index.Below(p.folder)
	if strings.TrimSpace(p.query) != "" {
		entries = index.Entries
	}
	for _, e := range entries {
		if key.flat() || path.Dir(e.Path) == p.folder {
			l.add(e)
		}
	}
	if !key.flat() && p.doc.InProject() {
		l.items = append(l.items, unknownFiles(assetops.Files(p.doc), p.folder)...)
	}
	for _, name := range outside {
		if p.folder == "." {
			l.add(catalog.Entry{Path: name, Type: catalog.TypeOf(name), Stamp: assetops.Files(p.doc).StampOf(name)})
		}
	}
	rank := func(e catalog.Entry) int {
		switch e.Type {
		case catalog.Folder:
			return 0
		case catalog.Unknown:
			return 2
		}
		return 1
	}
	slices.SortFunc(l.items, func(a, b catalog.Entry) int { return cmp.Or(rank(a)-rank(b), compareNames(a.Path, b.Path)) })
}

func (p *Panel) folderTime() int64 {
	info, err := os.Stat(assetops.Files(p.doc).DiskPath(p.folder))
	if err != nil {
		return 0
	}
	return info.ModTime().UnixNano()
}

// unknownFiles lists what a folder holds besides assets and the project's own records.
func unknownFiles(files *catalog.Catalog, folder string) (entries []catalog.Entry) {
	children, _ := files.ReadDir(folder) // a folder that cannot be read shows as empty
	for _, child := range children {
		name := path.Join(folder, child.Name())
		if catalog.TypeOf(name) == catalog.Unknown && !catalog.Ignored(child.Name()) && name != project.FileName &&
			!strings.HasSuffix(name, catalog.MetaSuffix) && files.IsFile(name) {
			entries = append(entries, catalog.Entry{Path: name, Stamp: files.StampOf(name)})
		}
	}
	return entries
}

func (l *listing) add(e catalog.Entry) {
	only := filters[l.key.filter].only
	if (only == catalog.Unknown || e.Type == only) && (l.key.query == "" || kit.Matches(e.Path, l.key.query)) {
		l.items = append(l.items, e)
	}
}

func (l *listing) row(name string) int {
	return slices.IndexFunc(l.items, func(e catalog.Entry) bool { return e.Path == name })
}

// compareNames ignores letter case, puts wall2 before wall10, and keeps a folder's content right after it.
func compareNames(a, b string) int {
	weight := func(c byte) byte {
		switch {
		case c == '/':
			return 0
		case 'A' <= c && c <= 'Z':
			return c + 'a' - 'A'
		}
		return c
	}
	digits := func(s string) (n int) {
		for n < len(s) && '0' <= s[n] && s[n] <= '9' {
			n++
		}
		return n
	}
	for i := range min(len(a), len(b)) {
		if n, m := digits(a[i:]), digits(b[i:]); n > 0 && m > 0 && n != m {
			return n - m
		}
		if order := cmp.Compare(weight(a[i]), weight(b[i])); order != 0 {
			return order
		}
	}
	return cmp.Or(len(a)-len(b), strings.Compare(a, b))
}
