// The entry points that the harness looks up once it has loaded the built plugin.

#include "Containers/Ticker.h"
#include "Misc/CoreDelegates.h"
#include "Modules/ModuleManager.h"
#include "StandIn.h"

namespace
{
struct FPluginModule
{
	FName Name;
	IModuleInterface* (*Make)();
	IModuleInterface* Instance;
};

// Filled by static initialisers, so built on first use.
template <class T>
TArray<T>& Registry()
{
	static TArray<T> Entries;
	return Entries;
}
FString TestFolder;

void CheckLog(FAutomationTestBase& Test)
{
	for (const auto& [Pattern, Occurrences] : Test.StandInExpected)
	{
		const FString& Part = Pattern;
		const int32 Seen =
			StandIn::Log.RemoveAll([&](const StandIn::FLogLine& Line) { return Line.Verbosity <= ELogVerbosity::Warning && Line.Text.Contains(Part); });
		Test.TestTrue(FString::Printf(u"'%s' was logged %d times", *Pattern, Seen), Occurrences ? Seen == Occurrences : Seen > 0);
	}
	for (const StandIn::FLogLine& Line : StandIn::Log)
		Test.TestTrue(u"logged: " + Line.Text, Line.Verbosity > ELogVerbosity::Error);
}
}

FAutomationTestBase::FAutomationTestBase(const char* Name) : StandInName(Name)
{
	Registry<FAutomationTestBase*>().Add(this);
}
bool StandIn::AfterEachTest(void (*Reset)())
{
	return Registry<void (*)()>().Add(Reset) >= 0;
}
bool StandIn::RegisterModule(const char* Name, IModuleInterface* (*Make)())
{
	return Registry<FPluginModule>().Add({Name, Make, nullptr}) >= 0;
}
FString StandIn::TempDir()
{
	return TestFolder;
}

IModuleInterface* StandIn::FindModule(FName Name)
{
	const FPluginModule* Found = Registry<FPluginModule>().FindByPredicate([&](const FPluginModule& Module) { return Module.Name == Name; });
	return Found ? Found->Instance : nullptr;
}

void StandIn::ShutDownModules()
{
	if (std::exchange(bExiting, true))
		return;
	FCoreDelegates::OnEnginePreExit.Broadcast();
	FCoreDelegates::OnPreExit.Broadcast();
	for (int32 Index = Registry<FPluginModule>().Num() - 1; Index >= 0; --Index)
	{
		Registry<FPluginModule>()[Index].Instance->ShutdownModule();
		delete std::exchange(Registry<FPluginModule>()[Index].Instance, nullptr);
	}
}

/** Runs the test of that name in a fresh engine, and returns its failures, one a line. */
extern "C" __attribute__((visibility("default"))) const char* StandInRunTest(const char* Name, const char* Folder)
{
	FAutomationTestBase** Found =
		Registry<FAutomationTestBase*>().FindByPredicate([&](FAutomationTestBase* Each) { return std::strcmp(Each->StandInName, Name) == 0; });
	if (!Found)
		return "no such test was compiled in";
	FAutomationTestBase& Test = **Found;
	TestFolder = Folder;
	for (FPluginModule& Module : Registry<FPluginModule>())
		(Module.Instance = Module.Make())->StartupModule();

	Test.TestTrue(u"the test returned false", Test.RunTest(FString()));

	for (UObject* Object : StandIn::Objects())
		if (AActor* Actor = Cast<AActor>(Object); IsValid(Actor) && Actor->HasActorBegunPlay())
			Actor->Destroy();
	StandIn::ShutDownModules();
	for (void (*Reset)() : Registry<void (*)()>())
		Reset();
	StandIn::JoinWorkers();
	StandIn::RunGameThreadTasks();
	FTSTicker::GetCoreTicker().StandInTickers.Reset();
	CheckLog(Test);
	StandIn::Log.Reset();
	StandIn::bCommandlet = StandIn::bDedicatedServer = StandIn::bExiting = false;

	static std::string Failures;
	Failures = StandIn::Narrow(*FString::Join(Test.StandInErrors, u"\n"));
	return Failures.c_str();
}
