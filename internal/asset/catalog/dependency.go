package catalog

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/internal/asset/vfs"
)

// Dependency is the outcome of looking for a file that a model names.
type Dependency struct {
	// Path is empty when there is none, and Note then says why.
	Path string
	// Note says how a file was found that is not where the model says.
	Note string
}

// FindDependency finds the image or support file that a model names. Whatever the model
// says, the result is a file of that type, and never one reached by a URL or an absolute path.
func (c *Catalog) FindDependency(model, written string, t Type) Dependency {
	spellings := []string{written}
	if unescaped, err := url.PathUnescape(written); err == nil && unescaped != written {
		spellings = []string{unescaped, written}
	}
	meta, _ := c.readMeta(model)
	homes := append([]string{model}, meta.Former...)
	if meta.Path != "" {
		homes = append(homes, meta.Path)
	}
	problem := "file does not exist"
	for _, home := range homes {
		for _, spelling := range spellings {
			name, err := c.beside(home, spelling, t)
			if err != "" {
				problem = err
			} else if found := c.Locate(name); found != "" && TypeOf(found) == t {
				if found != name && sameName(found, name) {
					return Dependency{found, difference(name, found)}
				}
				return Dependency{Path: found}
			}
		}
	}
	for _, spelling := range spellings {
		if found := c.findByName(model, path.Base(vfs.Slash(spelling)), t); found != "" {
			return Dependency{found, fmt.Sprintf("%s was found by name at %s", written, found)}
		}
	}
	return Dependency{Note: fmt.Sprintf("%.300s: %s", written, problem)}
}

// beside returns the path that a model's relative reference means, or why it is refused.
func (c *Catalog) beside(model, written string, t Type) (name, problem string) {
	relative := vfs.Slash(written)
	scheme, _, _ := strings.Cut(relative, "/")
	switch {
	case vfs.IsAbs(relative) || strings.EqualFold(scheme, "file:"):
		return "", "an absolute path is not followed, and no file of that name lies near the model"
	case strings.HasSuffix(scheme, ":"):
		return "", "a URL is never fetched"
	case TypeOf(relative) != t:
		return "", fmt.Sprintf("only these types of file are read here: %s", strings.Join(t.Extensions(), ", "))
	}
	name = path.Join(path.Dir(model), relative)
	if _, err := vfs.Clean(name); err != nil && !vfs.IsAbs(model) {
		return "", err.Error()
	}
	return name, ""
}

// findByName looks where artists keep textures, and then in the whole project.
func (c *Catalog) findByName(model, base string, t Type) string {
	folders := []string{"."}
	if t == Image {
		folders = []string{".", Stem(model) + ".fbm", "textures", "texture", "images", "maps", "materials", "../textures", ".."}
	}
	converted := "" // the same image in a format that can be read
	for _, folder := range folders {
		if folder = path.Join(path.Dir(model), folder); strings.HasPrefix(folder+"/", "../") {
			continue
		}
		if folder = c.Spelling(folder); folder == "" {
			continue
		}
		entries, _ := c.ReadDir(folder)
		for _, entry := range entries {
			name := path.Join(folder, entry.Name())
			switch {
			case TypeOf(name) != t || entry.IsDir():
			case sameName(entry.Name(), base):
				return name
			case t == Image && converted == "" && TypeOf(base) != Image && sameName(Stem(name), Stem(base)):
				converted = name
			}
		}
	}
	if converted != "" || t != Image || vfs.IsAbs(model) {
		return converted
	}
	// Two packs can each have a colormap.png, so the name has to be the only one.
	named := slices.DeleteFunc(c.Index().Named(base), func(name string) bool { return TypeOf(name) != t })
	if len(named) == 1 && !c.hadNamesake(named[0]) {
		return named[0]
	}
	return ""
}

// hadNamesake reports whether another file of the same name has been in use. Its users should miss it, not show a stranger.
func (c *Catalog) hadNamesake(candidate string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	for name := range c.seen {
		if name != candidate && strings.EqualFold(path.Base(name), path.Base(candidate)) {
			return true
		}
	}
	return false
}
