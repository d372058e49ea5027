package vk

// #include "loader.h"
import "C"

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"unsafe"
)

// cachePath names a file for this device and driver, or is empty.
func (d *Device) cachePath() string {
	if d.options.CacheDir == "" {
		return ""
	}
	p := d.Adapter.properties
	return filepath.Join(d.options.CacheDir, fmt.Sprintf("pipelines-v1-%x-%x-%x", p.vendorID, p.deviceID, Bytes(p.pipelineCacheUUID[:])))
}

// readCache returns the saved data if its checksum holds. Drivers trust this
// data, and some crash on a damaged file.
func readCache(path string) []byte {
	file, err := os.ReadFile(path)
	if err != nil || len(file) <= sha256.Size {
		return nil
	}
	if sum := sha256.Sum256(file[sha256.Size:]); !bytes.Equal(sum[:], file[:sha256.Size]) {
		return nil
	}
	return file[sha256.Size:]
}

func (d *Device) openPipelineCache() error {
	a := d.arena.reset()
	info := put(a, C.VkPipelineCacheCreateInfo{sType: C.VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO})
	if data := readCache(d.cachePath()); data != nil {
		info.initialDataSize, info.pInitialData = C.size_t(len(data)), unsafe.Pointer(put(a, data...))
	}
	cache := put[C.VkPipelineCache](a, nil)
	err := check("vkCreatePipelineCache", C.vkCreatePipelineCache(d.handle, info, nil, cache))
	d.cache = *cache
	return err
}

// SavePipelineCache writes what has been compiled so far, and may be called on
// any goroutine until Close. Failing to costs only time at the next start, and
// a torn file fails its checksum.
func (d *Device) SavePipelineCache() {
	path := d.cachePath()
	var size C.size_t
	if path == "" || C.vkGetPipelineCacheData(d.handle, d.cache, &size, nil) != C.VK_SUCCESS || size == 0 {
		return
	}
	data := make([]byte, size)
	if C.vkGetPipelineCacheData(d.handle, d.cache, &size, unsafe.Pointer(&data[0])) != C.VK_SUCCESS || bytes.Equal(data[:size], readCache(path)) {
		return
	}
	sum := sha256.Sum256(data[:size])
	if os.MkdirAll(filepath.Dir(path), 0o755) == nil {
		_ = os.WriteFile(path, append(sum[:], data[:size]...), 0o644)
	}
}

func (d *Device) closePipelineCache() {
	if d.cache != nil && d.lost == nil {
		d.SavePipelineCache()
	}
	C.vkDestroyPipelineCache(d.handle, d.cache, nil)
}
