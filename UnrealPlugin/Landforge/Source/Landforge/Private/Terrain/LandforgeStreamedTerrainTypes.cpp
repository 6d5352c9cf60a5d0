// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeStreamedTerrainTypes.h"

#include "LandforgeRecipeNode.h"
#include "Misc/Crc.h"

static uint32 ChecksumOfLandforgeText(const FString& Text)
{
	return FCrc::MemCrc32(*Text, Text.Len() * static_cast<int32>(sizeof(TCHAR)));
}

FString FLandforgeGroundEdit::ToToml() const
{
	constexpr int32 KindCount = 5;
	const TCHAR* const Kinds[KindCount] = {TEXT("raise"), TEXT("lower"), TEXT("level"), TEXT("smooth"), TEXT("paint")};
	return FString::Printf(TEXT("{kind = \"%s\", points_m = [[%de-2, %de-2]], radius_m = %de-2, height_m = %de-2, layer = %s}"),
		Kind < KindCount ? Kinds[Kind] : TEXT("unknown"), X, Y, Radius, Height, *Landforge::FRecipeNode::Quoted(Layer));
}

uint32 FLandforgeGroundEdit::ComputeChecksum() const
{
	return ChecksumOfLandforgeText(ToToml());
}

uint32 FLandforgeStreamSource::ComputeChecksum() const
{
	return ChecksumOfLandforgeText(FString::Printf(TEXT("%lld %d %08x"), Seed, CellCm, Fingerprint));
}
