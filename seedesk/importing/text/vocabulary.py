"""The words that headings use, in English and the main European languages, without accents.

A word that ends in * also matches inside a longer one, as `aufwand*` does in Gesamtaufwand.
"""

from enum import Flag, auto


class Sense(Flag):
    EFFORT = auto()
    PERSON = auto()
    TIME = auto()
    SPENT = auto()
    ACTUAL = auto()
    TOTAL = auto()
    ESTIMATE = auto()
    FIRST = auto()
    REVISED = auto()
    SIZE = auto()
    COUNT = auto()
    FACTOR = auto()
    RATING = auto()
    CATEGORY = auto()
    DURATION = auto()
    COST = auto()
    DEFECTS = auto()
    OUTCOME = auto()
    STATUS = auto()
    RATIO = auto()
    LOG = auto()
    START = auto()
    END = auto()
    DATE = auto()
    YEAR = auto()
    PROJECT = auto()
    NAME = auto()
    ID = auto()
    CODE = auto()
    TITLE = auto()
    REMARK = auto()
    UNIT = auto()
    FILLER = auto()


WORDS = {
    Sense.EFFORT: (
        "effort* eff aufwand* aufwaende charge charges esfuerzo* sforzo impegno esforco* inspanning* naklad "
        "pracochlonnosc pracnost arbetsinsats insats indsats innsats tyomaara* workload work worked labor "
        "labour arbeit arbeitszeit* travail trabajo lavoro трудозатраты трудоемкость 工数* 工作量*"
    ),
    Sense.PERSON: (
        "person persons man men staff personen mann homme hommes hombre persona uomo homem pessoa mens"
    ),
    Sense.TIME: "time zeit temps tiempo tempo tijd czas",
    Sense.SPENT: (
        "spent logged booked tracked taken burned burnt charged recorded expended used passe "
        "consomme* gebucht* verbraucht* geleistet* invertid* dedicad* empleado gasto gastas impiegato "
        "besteed bestede gewerkt* aufgewend* aufgewand* erfasst* imputad* consumid* registrad* lavorate "
        "trabalhad* trabajad* travaillee*"
    ),
    Sense.ACTUAL: (
        "actual* act real reel reelle reels reelles reales reais reale reali realise* realized realiz* "
        "ist istaufwand iststunden tatsachlich* tatsaechlich* effettiv* effectif consuntiv* werkelijk* "
        "faktisk* utfall rzeczywist* skutecn* toteutun* final факт* 実績* 实际*"
    ),
    Sense.TOTAL: ("total totals totale totales totaal totalt tot sum summe gesamt* overall summary razem"),
    Sense.ESTIMATE: (
        "estim* est plan planned planning plane planaufwand planstunden geplant* planifi* planej* budget*"
        " forecast* quote quoted bid predict* expected baseline target proposed projected offered sold "
        "guess schatz* schaetz* soll sollaufwand sollstunden angebot* prevu* previs* devis presupuest* "
        "stima stimat* stime preventiv* orcad* geschat* schatting* begroot* gepland* raming uppskatt* "
        "szac* odhad* arvio* due оценка план* begrote vendu* loe committed 見積* 予定* 预估* 估算* 计划*"
    ),
    Sense.FIRST: "first original* initial* early erste* ursprung* inicial iniziale",
    Sense.REVISED: "revised latest last updated current eac",
    Sense.SIZE: (
        "size* points point pts fp fps afp ufp cfp ucp sp uucp uucw uaw loc sloc* kloc* ksloc esloc kdsi "
        "lines cosmic scope volume grosse* groesse* umfang* punkte* taille tamano tamanho puntos pontos "
        "punti dimensione omvang* grootte punten* storlek rozmiar размер 規模* 规模*"
    ),
    Sense.COUNT: (
        "count counts nb anzahl* nombre numero cantidad aantal* qty quantity exp experience* erfahrung* "
        "years jahre people team headcount fte deadline age warranty allowed available input output "
        "inquiry enquiry file interface added changed deleted"
    ),
    Sense.FACTOR: "factor* faktor* multiplier* eaf vaf tcf ecf adjustment weight reuse*",
    Sense.RATING: (
        "complex* komplex* compless* cplx priorit* prio risk* risiko* risque riesgo rischio risco "
        "difficult* dificult* schwierig* rating level severity criticality maturity skill* capability "
        "novelty volatility clarity familiarity"
    ),
    Sense.CATEGORY: (
        "type typ tipo kind category categor* cat kategorie* class art soort language* lang sprache* "
        "langage lenguaje linguaggio linguagem taal platform* plattform* plateforme plataforma "
        "piattaforma app application hardware har hw os db dba dbms database ifc ui source mode method* "
        "sector branche industry domain client* customer kunde klant region country site center centre "
        "department dept division organization organisation org company vendor supplier technolog* tech "
        "stack framework architecture resource group owner manager lead"
    ),
    Sense.DURATION: (
        "duration* dur length elapsed calendar schedule tdev sprints leadtime cycle dauer* laufzeit* "
        "duree delai duracion plazo durata duracao prazo doorlooptijd* looptijd duur varaktighet trwania "
        "kesto длительность"
    ),
    Sense.COST: (
        "cost costs price spend expense* expenses revenue* invoice* fee amount kosten* preis* umsatz* "
        "cout couts prix coste costes costo costos costi precio prezzo custo custos preco prijs kostnad* "
        "koszt* importe importo montant betrag bedrag factur* fattur* honorar* eur usd gbp chf стоимость"
    ),
    Sense.DEFECTS: (
        "defect* bugs bug faults failures errors incidents rework* fehler* anomalies defauts "
        "errores difetti defeitos fouten"
    ),
    Sense.OUTCOME: (
        "productiv* produktiv* produttiv* produtiv* prod pdr npdr pdu npdu velocity overrun* underrun slip* "
        "delay* late variance deviation* error diff difference delta mre accuracy abweichung* differenz* "
        "verzug ecart* retard depassement desviacion scostamento desvio afwijking* satisfaction overtime "
        "votes watchers commits progress burn* remaining left rest restaufwand restant* reste profit margin "
        "speed throughput avancement fortschritt* reopen* nps creep gain loss cpi spi raf earned cum cumul* "
        "kumul* inactive"
    ),
    Sense.STATUS: (
        "status resolution outcome result success* successful statut estado stato ergebnis state etat rag "
        "ampel"
    ),
    Sense.RATIO: "per pro par por ratio rate percent pct share avg average mean anteil",
    Sense.LOG: "log ln lg sqrt",
    Sense.START: (
        "start* begin* began kickoff created opened raised debut inicio inizio anfang erstellt syear"
    ),
    Sense.END: (
        "end ended ending ende enddate enddatum endtermin projektende finish* complet* closed close resolved "
        "deliver* done released release shipped live abschluss* abgeschlossen erledigt fertig* fin fine fim "
        "livraison entrega consegna eind* opgeleverd slut*"
    ),
    Sense.DATE: "date dates datum* fecha termin when timestamp дата",
    Sense.YEAR: "year yr syear jahr startjahr annee ano anno jaar rok год quarter",
    Sense.PROJECT: (
        "project projects proj projekt projet proyecto progetto projeto task issue ticket story job item "
        "feature epic record row case vorhaben aufgabe tache tarea проект"
    ),
    Sense.NAME: "name nom nombre nome naam namn navn nazwa nazev nimi bezeichnung название",
    Sense.ID: (
        "id ids identifier key no nr num number nummer ref reference index idx uid uuid guid serial lfd "
        "version numero"
    ),
    Sense.CODE: "code codigo codice kurzel",
    Sense.TITLE: "title summary subject titel titre titulo titolo",
    Sense.REMARK: (
        "note notes comment* remark* description* bemerkung* kommentar* beschreibung* notiz* observa* "
        "opmerking* lessons url link"
    ),
    Sense.UNIT: "unit uom einheit unite unidad unita unidade eenheid",
    Sense.FILLER: "in of the en de del des du di em a el la le im custom field text",
}

WEAK_WORDS = (
    "work labor labour charge charges workload arbeit travail trabajo lavoro length schedule calendar "
    "cycle dur error errors amount result late progress used taken left rest last current target prod "
    "state"
)
"""These keep their sense only alone or with a unit: Work is an effort, but Work packages is not."""

PHASES = (
    "analysis analyse analisis analisi specification spec concept konzept konzeption conception design "
    "diseno entwurf build coding construction programming programmierung dev development developpement "
    "desarrollo sviluppo entwicklung implementation implementierung umsetzung realisation backend frontend "
    "test testing qa uat recette pruebas review integration deploy deployment rollout documentation doku "
    "training management mgmt projektleitung pilotage gestion meetings"
)
"""Activities. A column that is headed by nothing else may hold the part of the effort that went into one."""
