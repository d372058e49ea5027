package assets_test

import (
	"fmt"
	"testing/fstest"

	"github.com/diorama-editor/diorama/assets"
)

func Example() {
	library := assets.NewLibrary(fstest.MapFS{"brick.material.yaml": {Data: []byte("roughness: 0.25\n")}}, assets.Options{})
	defer library.Close()

	// Asking starts the import in the background. A frame loop would call Poll in place of Wait.
	brick, absent := library.Material(assets.Ref{Path: "brick.material.yaml"}), library.Model(assets.Ref{Path: "hero.glb"})
	library.Wait()
	fmt.Println(brick.Get().Roughness)
	fmt.Println(absent.Err())
	// Output:
	// 0.25
	// hero.glb: file does not exist
}
