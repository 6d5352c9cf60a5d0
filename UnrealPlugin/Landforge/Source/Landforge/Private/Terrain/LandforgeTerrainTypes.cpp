// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeTerrainTypes.h"

#include "Misc/Crc.h"

FLandforgeScatterRule FLandforgeScatterMesh::GetRuleOfEntry(int32 Entry) const
{
	FLandforgeScatterRule Seeded = Rule;
	Seeded.Seed = static_cast<int32>(static_cast<uint32>(Rule.Seed) + static_cast<uint32>(Entry));
	return Seeded;
}

FTransform FLandforgeScatterMesh::GetTransformAt(const FLandforgeScatterPoint& Point) const
{
	const FQuat Lean = bAlignToGround ? FQuat::FindBetweenNormals(FVector::UpVector, Point.Normal) : FQuat::Identity;
	const double Scale = FMath::Lerp(MinScale, MaxScale, static_cast<double>(Point.Random));
	return FTransform(Lean * FRotator(0.0, Point.Yaw, 0.0).Quaternion(), Point.Location, FVector(Scale));
}

uint32 FLandforgeWorldSource::ComputeChecksum() const
{
	const FString Text = FString::Printf(TEXT("%d %lld %d %s %s "), Revision, Seed, bWaiting ? 1 : 0, *Hash, *FString::Join(ImageKeys, TEXT(" "))) + RecipeToml;
	return FCrc::MemCrc32(*Text, Text.Len() * static_cast<int32>(sizeof(TCHAR)));
}
