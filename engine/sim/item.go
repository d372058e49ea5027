package sim

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

const (
	defaultStack = 99
	maxCount     = 1_000_000
)

// Item is a kind of thing that inventories hold.
type Item struct {
	Name     string
	Title    string  // shown to the player; Name by default
	Stack    int     // how many fit in one slot; 99 by default
	Resource string  // items of one resource are totalled together; Name by default
	Price    int     // what a merchant asks, in the scene's currency
	Key      int     // opens locks up to this level
	Heals    float64 // health gained by using one up
}

// Catalog is the items of a project. The zero value is empty.
type Catalog struct {
	items map[string]*Item
}

// Declare adds an item and returns the catalog's copy, with defaults filled in.
func (c *Catalog) Declare(item Item) (*Item, error) {
	switch {
	case item.Name == "":
		return nil, errors.New("an item needs a name")
	case c.items[item.Name] != nil:
		return nil, fmt.Errorf("item %q is declared twice", item.Name)
	case item.Stack < 0 || item.Stack > maxCount:
		return nil, fmt.Errorf("item %q: stack must be from 1 to %d", item.Name, maxCount)
	case item.Price < 0 || item.Price > maxCount:
		return nil, fmt.Errorf("item %q: price must be from 0 to %d", item.Name, maxCount)
	case item.Key < 0 || !(item.Heals >= 0 && item.Heals <= 1e9):
		return nil, fmt.Errorf("item %q: key and heals must be finite and not negative", item.Name)
	}
	if item.Title == "" {
		item.Title = item.Name
	}
	if item.Resource == "" {
		item.Resource = item.Name
	}
	if item.Stack == 0 {
		item.Stack = defaultStack
	}
	if c.items == nil {
		c.items = map[string]*Item{}
	}
	c.items[item.Name] = &item
	return &item, nil
}

// Lookup returns the item of a name, or nil.
func (c *Catalog) Lookup(name string) *Item { return c.items[name] }

// Names lists the items in alphabetical order.
func (c *Catalog) Names() []string { return slices.Sorted(maps.Keys(c.items)) }

// ParseCatalog reads the items that the text of a diorama.yaml declares: a
// list of items with names, or a mapping from name to item.
func ParseCatalog(project []byte) (*Catalog, error) {
	file, err := yamltext.Open("diorama.yaml", project, yamltext.MaxSize)
	if err != nil {
		return nil, err
	}
	items := file.Root.Get("items")
	if !items.IsNull() && items.Kind == yamltext.Scalar {
		return nil, file.Problem(items.Start, "items must be a list")
	}
	c := &Catalog{}
	for node := range items.Children() {
		if err := c.parseItem(file, node); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (c *Catalog) parseItem(file *yamltext.File, node *yamltext.Node) error {
	item := Item{Name: node.Key}
	if node.Kind == yamltext.Scalar && item.Name == "" {
		item.Name = node.Text
	} else if node.Kind != yamltext.Map && !node.IsNull() {
		return file.Problem(node.Start, "an item must be a mapping")
	}
	for _, f := range []struct {
		key, kind string
		into      any
	}{
		{"name", "text", &item.Name}, {"title", "text", &item.Title}, {"resource", "text", &item.Resource},
		{"stack", "a whole number", &item.Stack}, {"price", "a whole number", &item.Price},
		{"key", "a whole number", &item.Key}, {"heals", "a number", &item.Heals},
	} {
		value := node.Get(f.key)
		if value == nil {
			continue
		}
		if err := value.Decode(f.into); err != nil {
			return file.Problem(value.Start, "%s must be %s", f.key, f.kind)
		}
		if f.key == "stack" && item.Stack == 0 {
			return file.Problem(value.Start, "stack must be at least 1")
		}
	}
	if _, err := c.Declare(item); err != nil {
		return file.Problem(node.Start, "%v", err)
	}
	return nil
}
