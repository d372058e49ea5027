package app

import (
	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/editor/assetops"
	"github.com/diorama-editor/diorama/internal/editor/thumbnail"
	"github.com/diorama-editor/diorama/internal/importers/assimp"
	"github.com/diorama-editor/diorama/internal/ui/browser"
	"github.com/diorama-editor/diorama/internal/ui/kit"
)

type assetsArea struct{ ops *assetops.Ops }

// serveImporter never returns in the child process that imports a model.
func serveImporter() { assimp.ServeIfChild() }

func importers() map[string]assets.Importer { return assimp.Importers() }

func (s *session) addAssets() {
	s.assets.ops = assetops.Install(s.editor, assetOptions(s.purpose))
	s.onClose(s.assets.ops.Close)
}

func (s *session) addAssetsPanels(host *kit.Host) {
	options := assetOptions(s.purpose)
	options.OnChange = s.editor.Wake
	maker := thumbnail.NewMaker(options, s.render.renderer)
	s.onClose(maker.Close)
	host.AddPanel(browser.New(host, s.editor, s.assets.ops, maker))
}
