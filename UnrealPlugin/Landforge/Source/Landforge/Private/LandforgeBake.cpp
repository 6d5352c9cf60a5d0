// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeBake.h"

#include "LandforgeCalls.h"

/** Those that hold a handle. Only the game thread touches it. */
static TArray<FLandforgeBake*> GLandforgeRunningBakes;

TSharedRef<FLandforgeBake> FLandforgeBake::Start(const FLandforgeBakeRequest& Request)
{
	check(IsInGameThread());
	const TSharedRef<FLandforgeBake> Bake = MakeShareable(new FLandforgeBake());
	if (Bake->Launch(Request))
	{
		Bake->State = ELandforgeBakeState::Running;
		GLandforgeRunningBakes.Add(&Bake.Get());
	}
	return Bake;
}

bool FLandforgeBake::Launch(const FLandforgeBakeRequest& Request)
{
	using namespace Landforge;

	const LfContext* Context = GetContext(Error);
	const FUtf8 Toml(Request.RecipeToml);
	FRecipeHandle Recipe;
	if (!Context || !Succeeded(lf_recipe_parse(Toml.GetBytes(), Toml.Length(), Recipe.Out()), Error))
	{
		return false;
	}
	for (const TPair<FString, FString>& Override : Request.Overrides)
	{
		if (!Succeeded(lf_recipe_set(Recipe.Get(), FUtf8(Override.Key).Get(), FUtf8(Override.Value).Get()), Error))
		{
			return false;
		}
	}
	RecipeToml = ToToml(Recipe.Get());
	return Succeeded(lf_bake_start(Context, Recipe.Get(), &Handle), Error);
}

FLandforgeBake::~FLandforgeBake()
{
	Cancel();
	Wait();
}

ELandforgeBakeState FLandforgeBake::Poll()
{
	LfProgress Progress = Landforge::Sized<LfProgress>();
	if (!Handle || !Landforge::SucceededOrLog(lf_bake_progress(Handle, &Progress)))
	{
		return State;
	}
	Fraction = Progress.fraction;
	Stage = Landforge::ToFString(Progress.stage);
	return Progress.finished ? Wait() : State;
}

ELandforgeBakeState FLandforgeBake::Wait()
{
	if (!Handle)
	{
		return State;
	}
	LfWorld* World = nullptr;
	const LfStatus Status = lf_bake_wait(Handle, &World);
	if (bCancelled)
	{
		lf_world_destroy(World);
		State = ELandforgeBakeState::Cancelled;
		Error = TEXT("the bake was cancelled");
	}
	else if (Landforge::Succeeded(Status, Error))
	{
		State = ELandforgeBakeState::Done;
		Fraction = 1.0f;
		Result = FLandforgeWorldData::Adopt(World, RecipeToml);
	}
	else
	{
		State = ELandforgeBakeState::Failed;
	}
	Stage.Reset();
	lf_bake_destroy(Handle);
	Handle = nullptr;
	GLandforgeRunningBakes.Remove(this);
	return State;
}

void FLandforgeBake::Cancel()
{
	if (Handle)
	{
		bCancelled = true;
		lf_bake_cancel(Handle);
	}
}

void FLandforgeBake::StopAll()
{
	// All are cancelled first, or one that waits for its turn would start while another is being joined.
	for (FLandforgeBake* Bake : GLandforgeRunningBakes)
	{
		Bake->Cancel();
	}
	while (!GLandforgeRunningBakes.IsEmpty())
	{
		GLandforgeRunningBakes.Last()->Wait();
	}
	GLandforgeRunningBakes.Empty();
}
