import type { Translation } from "../../i18n/translation";
import type { en } from "./en";

export const fr: Translation<typeof en> = {
  title: "Paramètres",
  description: "La configuration de ce serveur. Elle se modifie dans ses variables d’environnement.",
  problems: "Certains outils n’ont pas pu être chargés au démarrage",
  none: "Aucun",
  off: "Désactivé",
  provider: {
    title: "Modèle de langue",
    local:
      "Le moteur du serveur réalise toutes les analyses lancées ici. Aucun texte n’est envoyé à un modèle de langue.",
    named:
      "Les analyses complètes et les lots peuvent y faire appel. Les données personnelles sont d’abord masquées, sauf si le fournisseur est déclaré de confiance.",
    active: "Fournisseur actif",
    others: "Autres fournisseurs autorisés",
  },
  tools: { title: "Outils", description: "Ce dont dispose l’agent." },
  access: {
    title: "Votre accès",
    keyed: "Ce serveur demande une clé à chaque personne.",
    open: "Ce serveur n’est accessible que depuis son propre ordinateur et ne demande pas de clé.",
    caller: "Compte",
    local: "Session de cet ordinateur",
    role: "Rôle",
    rights: "Vous pouvez",
    may: {
      client: "Analyser des textes et des fichiers, et consulter vos résultats",
      moderator: "Consulter tous les résultats et modérer les contributions",
      admin: "Modérer, modifier les chartes et supprimer n’importe quel résultat",
    },
  },
  server: {
    title: "Serveur",
    version: "Version",
    retention: "Conservation des résultats",
    days_one: "{{count, number}} jour",
    days_other: "{{count, number}} jours",
    forever: "Jusqu’à leur suppression",
    text: "Taille maximale d’un texte",
    file: "Taille maximale d’un fichier",
    rows: "Lignes par lot, au plus",
    developers: "Intégration",
    reference: "Documentation de l’API",
  },
  shutdown: {
    title: "Arrêt",
    description: "Les lots en cours reprendront au prochain démarrage du serveur.",
    ask: "Arrêter le serveur",
    question: "Arrêter le serveur ?",
    warning: "Evenhand s’arrêtera pour tout le monde. Il ne peut pas être relancé depuis cette page.",
    token: "Jeton d’arrêt",
    confirm: "Arrêter",
    done: "Le serveur est en cours d’arrêt",
    restart: "Vous pouvez fermer cet onglet.",
  },
};
