#pragma once

#include "Engine/Texture.h"

// Seen in: Cesium
enum EPixelFormat
{
	PF_G8,
	PF_B8G8R8A8,
	PF_R8G8B8A8,
	PF_R32_FLOAT,
	PF_A32B32G32R32F
};
enum EBulkDataLockFlags
{
	LOCK_READ_ONLY = 1,
	LOCK_READ_WRITE
};

// Seen in: Cesium
struct FByteBulkData
{
	void* Lock(uint32)
	{
		check(!StandInLocked);
		StandInLocked = true;
		return StandInBytes.GetData();
	}
	void Unlock()
	{
		check(StandInLocked);
		StandInLocked = false;
	}
	int64 GetBulkDataSize() const { return StandInBytes.Num(); }
	TArray<uint8> StandInBytes;
	bool StandInLocked = false;
};

struct FTexture2DMipMap;

namespace StandIn
{
/** One mip, whose type stays incomplete here as it does in the engine. */
struct FMips
{
	FTexture2DMipMap& operator[](int32 Index)
	{
		check(Index == 0);
		return reinterpret_cast<FTexture2DMipMap&>(First);
	}
	FByteBulkData First;
};
}

// Seen in: Cesium
struct FTexturePlatformData
{
	int32 SizeX = 0, SizeY = 0;
	EPixelFormat PixelFormat = PF_B8G8R8A8;
	StandIn::FMips Mips;
};

// Seen in: Cesium, VibeUE
class UTexture2D : public UTexture
{
	STAND_IN_CLASS(UTexture2D, UTexture)
	static UTexture2D* CreateTransient(int32 InSizeX, int32 InSizeY, EPixelFormat InFormat = PF_B8G8R8A8, FName = NAME_None)
	{
		if (InSizeX <= 0 || InSizeY <= 0)
			return nullptr;
		UTexture2D* Texture = NewObject<UTexture2D>();
		Texture->PlatformData = {InSizeX, InSizeY, InFormat, {}};
		Texture->PlatformData.Mips.First.StandInBytes.SetNumUninitialized(InSizeX * InSizeY * (InFormat == PF_G8 ? 1 : InFormat == PF_A32B32G32R32F ? 16 : 4));
		return Texture;
	}
	FTexturePlatformData* GetPlatformData() { return &PlatformData; }
	int32 GetSizeX() const { return PlatformData.SizeX; }
	int32 GetSizeY() const { return PlatformData.SizeY; }
	TEnumAsByte<TextureAddress> AddressX = TA_Wrap, AddressY = TA_Wrap;

private:
	FTexturePlatformData PlatformData;
};
