#include "memory_io.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
	struct aiFile file; // first, so that Assimp's pointer to it is a pointer to the reader
	const memory_file *source;
	size_t at;
} reader;

static size_t reader_read(struct aiFile *file, char *out, size_t size, size_t count) {
	reader *r = (reader *)file;
	size_t available = size ? (r->source->size - r->at) / size : 0;
	if (count > available) count = available;
	memcpy(out, r->source->data + r->at, size * count);
	r->at += size * count;
	return count;
}

static size_t reader_write(struct aiFile *file, const char *in, size_t size, size_t count) { return 0; }
static size_t reader_tell(struct aiFile *file) { return ((reader *)file)->at; }
static size_t reader_size(struct aiFile *file) { return ((reader *)file)->source->size; }
static void reader_flush(struct aiFile *file) {}

static enum aiReturn reader_seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
	reader *r = (reader *)file;
	size_t to = offset + (origin == aiOrigin_CUR ? r->at : origin == aiOrigin_END ? r->source->size : 0);
	if (to > r->source->size) return aiReturn_FAILURE;
	r->at = to;
	return aiReturn_SUCCESS;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *name, const char *mode) {
	if (strncmp(name, "./", 2) == 0) name += 2;
	for (const memory_file *source = (const memory_file *)io->UserData; source->name; source++) {
		if (strcmp(source->name, name) != 0) continue;
		reader *r = malloc(sizeof *r);
		if (!r) return NULL;
		*r = (reader){{reader_read, reader_write, reader_tell, reader_size, reader_seek, reader_flush, NULL}, source, 0};
		return &r->file;
	}
	return NULL;
}

static void close_file(struct aiFileIO *io, struct aiFile *file) { free(file); }

const struct aiScene *import_from_memory(memory_file *files) {
	struct aiFileIO io = {open_file, close_file, (aiUserData)files};
	struct aiPropertyStore *settings = aiCreatePropertyStore();
	aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 1);
	aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
	// The other steps change triangle counts or lose morph targets.
	const struct aiScene *scene = aiImportFileExWithProperties(files[0].name, aiProcess_Triangulate, &io, settings);
	aiReleasePropertyStore(settings);
	return scene;
}
