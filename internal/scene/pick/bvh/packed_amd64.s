#include "textflag.h"

// SLAB narrows the spans in Y0 and Y1 by one axis, whose fields are at this offset in the Ray's arrays.
#define SLAB(at) \
	VBROADCASTSS at(BX), Y2      \
	VBROADCASTSS (12+at)(BX), Y3 \
	MOVL         (24+at)(BX), CX \
	MOVL         (36+at)(BX), DX \
	SHLL         $5, CX          \
	SHLL         $5, DX          \
	VMOVUPS      (AX)(CX*1), Y4  \
	VMOVUPS      (AX)(DX*1), Y5  \
	VSUBPS       Y2, Y4, Y4      \
	VSUBPS       Y2, Y5, Y5      \
	VMULPS       Y3, Y4, Y4      \
	VMULPS       Y3, Y5, Y5      \
	VMAXPS       Y0, Y4, Y0      \
	VMINPS       Y1, Y5, Y1

// func enterAVX(n *wideNode, r *Ray, limit, slack float32, entry *[width]float32) uint32
TEXT ·enterAVX(SB), NOSPLIT, $0-36
	MOVQ         n+0(FP), AX
	MOVQ         r+8(FP), BX
	VXORPS       Y0, Y0, Y0
	VBROADCASTSS limit+16(FP), Y1
	SLAB(0)
	SLAB(4)
	SLAB(8)
	VBROADCASTSS slack+20(FP), Y2
	VMULPS       Y2, Y1, Y1
	MOVQ         entry+24(FP), CX
	VMOVUPS      Y0, (CX)
	VCMPPS       $2, Y1, Y0, Y2
	VMOVMSKPS    Y2, AX
	VZEROUPPER
	MOVL         AX, ret+32(FP)
	RET
