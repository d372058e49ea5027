// The parts of Assimp's C interface that are used, as versions 5.2 to 6 lay them out. They are
// declared here so that building needs no Assimp. A struct that is only reached through a pointer may lack its tail.

#include <stddef.h>
#include <stdint.h>

struct aiString { uint32_t length; char data[1024]; };
struct aiVector3D { float x, y, z; };
struct aiColor4D { float r, g, b, a; };
struct aiQuaternion { float w, x, y, z; };
struct aiMatrix4x4 { float rows[4][4]; };

struct aiNode {
	struct aiString mName;
	struct aiMatrix4x4 mTransformation;
	struct aiNode *mParent;
	unsigned mNumChildren;
	struct aiNode **mChildren;
	unsigned mNumMeshes;
	unsigned *mMeshes;
};

struct aiFace { unsigned mNumIndices; unsigned *mIndices; };
struct aiVertexWeight { unsigned mVertexId; float mWeight; };

struct aiBone {
	struct aiString mName;
	unsigned mNumWeights;
	struct aiNode *mArmature, *mNode;
	struct aiVertexWeight *mWeights;
	struct aiMatrix4x4 mOffsetMatrix;
};

struct aiAnimMesh {
	struct aiString mName;
	struct aiVector3D *mVertices, *mNormals, *mTangents, *mBitangents;
	struct aiColor4D *mColors[8];
	struct aiVector3D *mTextureCoords[8];
	unsigned mNumVertices;
};

struct aiMesh {
	unsigned mPrimitiveTypes, mNumVertices, mNumFaces;
	struct aiVector3D *mVertices, *mNormals, *mTangents, *mBitangents;
	struct aiColor4D *mColors[8];
	struct aiVector3D *mTextureCoords[8];
	unsigned mNumUVComponents[8];
	struct aiFace *mFaces;
	unsigned mNumBones;
	struct aiBone **mBones;
	unsigned mMaterialIndex;
	struct aiString mName;
	unsigned mNumAnimMeshes;
	struct aiAnimMesh **mAnimMeshes;
};

enum { aiPTI_Float = 1, aiPTI_String = 3, aiPTI_Integer = 4, aiPTI_Buffer = 5 };
enum { aiTextureMapMode_Clamp = 1, aiTextureMapMode_Mirror = 2 };
enum {
	aiTextureType_DIFFUSE = 1,
	aiTextureType_EMISSIVE = 4,
	aiTextureType_HEIGHT = 5,
	aiTextureType_NORMALS = 6,
	aiTextureType_SHININESS = 7,
	aiTextureType_OPACITY = 8,
	aiTextureType_REFLECTION = 11,
};

struct aiMaterialProperty {
	struct aiString mKey;
	unsigned mSemantic, mIndex, mDataLength, mType;
	char *mData;
};

struct aiMaterial { struct aiMaterialProperty **mProperties; unsigned mNumProperties; };

struct aiTexture {
	unsigned mWidth, mHeight;
	char achFormatHint[9];
	void *pcData;
	struct aiString mFilename;
};

struct aiVectorKey { double mTime; struct aiVector3D mValue; };
// Later versions add a field: see quat_key_at.
struct aiQuatKey { double mTime; struct aiQuaternion mValue; };

struct aiNodeAnim {
	struct aiString mNodeName;
	unsigned mNumPositionKeys;
	struct aiVectorKey *mPositionKeys;
	unsigned mNumRotationKeys;
	struct aiQuatKey *mRotationKeys;
	unsigned mNumScalingKeys;
	struct aiVectorKey *mScalingKeys;
};

struct aiMeshMorphKey { double mTime; unsigned *mValues; double *mWeights; unsigned mNumValuesAndWeights; };
struct aiMeshMorphAnim { struct aiString mName; unsigned mNumKeys; struct aiMeshMorphKey *mKeys; };

struct aiAnimation {
	struct aiString mName;
	double mDuration, mTicksPerSecond;
	unsigned mNumChannels;
	struct aiNodeAnim **mChannels;
	unsigned mNumMeshChannels;
	void *mMeshChannels;
	unsigned mNumMorphMeshChannels;
	struct aiMeshMorphAnim **mMorphMeshChannels;
};

struct aiScene {
	unsigned mFlags;
	struct aiNode *mRootNode;
	unsigned mNumMeshes;
	struct aiMesh **mMeshes;
	unsigned mNumMaterials;
	struct aiMaterial **mMaterials;
	unsigned mNumAnimations;
	struct aiAnimation **mAnimations;
	unsigned mNumTextures;
	struct aiTexture **mTextures;
};

// open_library opens Assimp under a file name. It returns its version, as 50205 for 5.2.5, or 0.
int open_library(const char *name);

// import_from_memory imports the one file that Assimp can open. It returns NULL if last_error has the cause.
const struct aiScene *import_from_memory(const char *name, const char *data, size_t size);
const char *last_error(void);

const struct aiQuatKey *quat_key_at(const struct aiQuatKey *keys, unsigned index);
