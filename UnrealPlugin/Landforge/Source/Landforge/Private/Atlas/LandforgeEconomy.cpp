// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Atlas/LandforgeEconomy.h"

#include "Atlas/LandforgeAtlasCalls.h"
#include "Engine/Texture2D.h"
#include "LandforgeTextures.h"
#include "UObject/Package.h"

static_assert(static_cast<uint32>(ELandforgeOrder::FellWood) == LF_ORDER_FELL_WOOD);
static_assert(static_cast<uint32>(ELandforgeOccupation::Trader) == LF_OCCUPATION_TRADER);
static_assert(static_cast<uint32>(ELandforgeEconomyEventKind::OrderDone) == LF_EVENT_ORDER_DONE);

namespace Landforge::Atlas
{
static LfEconomyInfo EconomyInfoOf(const LfEconomy* Economy)
{
	LfEconomyInfo Info = Sized<LfEconomyInfo>();
	SucceededOrLog(lf_economy_info(Economy, &Info));
	return Info;
}
}

ULandforgeEconomy* ULandforgeEconomy::Adopt(LfEconomy* Made)
{
	ULandforgeEconomy* Economy = NewObject<ULandforgeEconomy>(GetTransientPackage());
	Economy->Handle = Made;
	return Economy;
}

void ULandforgeEconomy::BeginDestroy()
{
	lf_economy_destroy(Handle);
	Handle = nullptr;
	Super::BeginDestroy();
}

ULandforgeEconomy* ULandforgeEconomy::CreateEconomy(const ULandforgeWorld* World, int64 Seed, FString& Error)
{
	Error.Reset();
	LfEconomy* Made = nullptr;
	return Landforge::Succeeded(lf_economy_create(Landforge::Atlas::HandleOf(World), static_cast<uint64_t>(Seed), &Made), Error) ? Adopt(Made) : nullptr;
}

ULandforgeEconomy* ULandforgeEconomy::LoadEconomyFromBytes(const ULandforgeWorld* World, const TArray<uint8>& Bytes, FString& Error)
{
	using namespace Landforge::Atlas;
	Error.Reset();
	LfEconomy* Made = nullptr;
	return Landforge::Succeeded(lf_economy_from_bytes(HandleOf(World), Bytes.GetData(), ToIndex(Bytes.Num()), &Made), Error) ? Adopt(Made) : nullptr;
}

TArray<uint8> ULandforgeEconomy::SaveEconomyToBytes() const
{
	TArray<uint8> Saved;
	Landforge::FBufferHandle Buffer;
	const uint8_t* Bytes = nullptr;
	size_t Size = 0;
	if (Landforge::SucceededOrLog(lf_economy_to_bytes(Handle, Buffer.Out())) && Landforge::SucceededOrLog(lf_buffer_view(Buffer.Get(), &Bytes, &Size)))
	{
		Saved.Append(Bytes, static_cast<int32>(Size));
	}
	return Saved;
}

TArray<FLandforgeEconomyEvent> ULandforgeEconomy::Advance(double Days)
{
	using namespace Landforge::Atlas;
	TArray<FLandforgeEconomyEvent> Events;
	const uint64_t FirstNew = EconomyInfoOf(Handle).next_event;
	if (!Landforge::SucceededOrLog(lf_economy_advance(Handle, Days)))
	{
		return Events;
	}
	const LfEconomyInfo Info = EconomyInfoOf(Handle);
	LfEvent Found = Landforge::Sized<LfEvent>();
	for (uint64_t Number = FMath::Max(FirstNew, Info.first_event);
		Number < Info.next_event && Landforge::SucceededOrLog(lf_economy_event(Handle, Number, &Found)); ++Number)
	{
		FLandforgeEconomyEvent& Event = Events.AddDefaulted_GetRef();
		Event.Kind = static_cast<ELandforgeEconomyEventKind>(Found.kind);
		Event.Text = Landforge::ToFString(Found.text);
		Event.Day = ToNumber(Found.day);
		Event.Settlement = ToNumber(Found.settlement);
		Event.Person = static_cast<int64>(Found.person);
		Event.Region = ToNumber(Found.region);
		Event.Detail = ToNumber(Found.detail);
	}
	return Events;
}

FLandforgeOutcome ULandforgeEconomy::GiveOrder(ELandforgeOrder Order, int32 Region, double AreaKm2)
{
	FString Error;
	Landforge::Succeeded(lf_economy_order(Handle, static_cast<uint32_t>(Order), Landforge::Atlas::ToIndex(Region), AreaKm2), Error);
	return Landforge::OutcomeOf(Error);
}

double ULandforgeEconomy::GetElapsedDays() const
{
	return Landforge::Atlas::EconomyInfoOf(Handle).days;
}

FLandforgeSettlementState ULandforgeEconomy::GetSettlementState(int32 Settlement) const
{
	LfSettlementState Found = Landforge::Sized<LfSettlementState>();
	Landforge::SucceededOrLog(lf_economy_settlement(Handle, Landforge::Atlas::ToIndex(Settlement), &Found));
	FLandforgeSettlementState State;
	State.Kind = static_cast<ELandforgeSettlementKind>(Found.kind);
	State.Population = Landforge::Atlas::ToNumber(Found.population);
	State.FoodKg = Found.food_kg;
	State.TimberKg = Found.timber_kg;
	State.FoodKgPerDay = Found.food_kg_day;
	State.TimberKgPerDay = Found.timber_kg_day;
	return State;
}

FLandforgeLandUse ULandforgeEconomy::GetLandUse(int32 Region) const
{
	LfLandUse Found = {};
	Landforge::SucceededOrLog(lf_economy_land_use(Handle, Landforge::Atlas::ToIndex(Region), &Found));
	return Landforge::Atlas::ToLandUse(Found);
}

TArray<FLandforgePerson> ULandforgeEconomy::GetPeople() const
{
	using namespace Landforge::Atlas;
	TArray<FLandforgePerson> People;
	LfPerson Found = Landforge::Sized<LfPerson>();
	for (size_t Index = 0, Count = EconomyInfoOf(Handle).person_count; Index < Count && Landforge::SucceededOrLog(lf_economy_person(Handle, Index, &Found));
		++Index)
	{
		FLandforgePerson& Person = People.AddDefaulted_GetRef();
		Person.Id = static_cast<int64>(Found.id);
		Person.Name = Landforge::ToFString(Found.name);
		Person.BornDay = Found.born_day;
		Person.Settlement = ToNumber(Found.settlement);
		Person.Occupation = static_cast<ELandforgeOccupation>(Found.occupation);
	}
	return People;
}

void ULandforgeEconomy::UpdateAtlasTextures(const FLandforgeAtlasTextures& Textures) const
{
	if (!Textures.LandUse)
	{
		UE_LOG(LogLandforge, Warning, TEXT("Update Atlas Textures needs the result of Create Atlas Textures"));
		return;
	}
	TArray<uint8> Texels;
	Texels.SetNumZeroed(4 * Textures.LandUse->GetSizeX() * Textures.LandUse->GetSizeY());
	if (Landforge::SucceededOrLog(lf_economy_land_use_texture(Handle, Texels.GetData(), Landforge::Atlas::ToIndex(Texels.Num()))))
	{
		Landforge::RewriteTransientTexture(*Textures.LandUse, Texels.GetData());
	}
}
