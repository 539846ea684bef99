id: catalog
version: 2
name: Catalogue
description: A store's products, with their prices, stock and content.
capabilities:
  catalog.audit:
    phrases:
      en: audit/check/review/inspect/scan store/shop/catalogue/listings/products | find problems/errors/mistakes/issues
      fr: auditer/vérifier/vérifie/contrôler/analyser boutique/catalogue/fiches | trouver erreurs/problèmes/anomalies
      de: Shop/Katalog/Produkte prüfen/prüfe/überprüfen/analysieren | Fehler/Probleme/Mängel finden/suchen
      es: auditar/revisar/revisa/analizar/comprobar tienda/catálogo | buscar/encontrar errores/problemas/fallos
      it: controlla/controllare/verifica/analizza negozio/catalogo | trova/trovare errori/problemi/difetti
      pt: auditar/verificar/verifica/revisar/analisar loja/catálogo | encontrar/procurar erros/problemas/falhas
  catalog.create_draft:
    beside: [catalog.edit] # “Make it a draft” is about a product that exists.
    phrases:
      en: create/add/list/launch/new product/item/listing | sell new product
      fr: créer/crée/ajouter/ajoute/nouveau produit/article | nouvelle fiche/référence | vendre nouveau produit
      de: Produkt/Artikel anlegen/erstellen/hinzufügen/aufnehmen | neues Produkt | neuer Artikel
      es: crear/crea/añadir/agregar/nuevo producto/artículo | alta de producto | nueva ficha
      it: crea/creare/aggiungi/inserire/nuovo prodotto/articolo | nuova scheda
      pt: criar/cria/adicionar/cadastrar/novo produto/artigo | nova ficha
  catalog.edit:
    phrases:
      en: edit/modify/rename/tag/archive product/products | change/update/rewrite title/description/tags/SEO/photo
        | set exact price/prices | hide/unpublish product/products
      fr: modifier/modifie/renommer/archiver produit/fiche | changer/réécrire titre/description/étiquette/photo/poids
      de: Produkt/Artikel bearbeiten/umbenennen/archivieren | Titel/Beschreibung/Schlagwort/Bild/Gewicht ändern
      es: editar/edita/modificar/renombrar producto | cambiar/cambia título/descripción/etiqueta/imagen/peso
      it: modifica/modificare/rinomina prodotto | cambia/cambiare titolo/descrizione/etichetta/immagine/peso
      pt: editar/edita/renomear produto | mudar/alterar/trocar título/descrição/etiqueta/imagem/peso
  catalog.export:
    phrases:
      en: export/download changes/edits/CSV/spreadsheet
      fr: exporter/exporte/télécharger/télécharge modifications/changements/CSV
      de: Änderungen/CSV exportieren/herunterladen
      es: exportar/exporta/descargar/descarga cambios/CSV
      it: esporta/esportare/scarica/scaricare modifiche/CSV
      pt: exportar/exporta/baixar/descarregar alterações/CSV
  catalog.fix:
    phrases:
      en: fix/repair/correct findings/problems/issues/errors | fix audit/report findings
      fr: corriger/corrige/réparer erreurs/problèmes/anomalies | corriger erreurs audit/rapport
      de: Fehler/Probleme/Befunde beheben/korrigieren/reparieren | Fehler im Bericht beheben
      es: corregir/corrige/arreglar/solucionar errores/problemas | corregir errores del informe
      it: correggi/correggere/sistema/risolvi errori/problemi | correggi errori del rapporto
      pt: corrigir/corrige/consertar/resolver erros/problemas | corrigir erros do relatório
  catalog.import:
    ask: { file: Product export }
    phrases:
      en: import/upload/load catalogue/catalog/products/feed | import product file
      fr: importer/importe/charger catalogue/produits | importer fichier produits
      de: Katalog/Produkte/Produktdatei importieren/hochladen/einlesen
      es: importar/importa/cargar catálogo/productos | importar archivo de productos
      it: importa/importare/caricare catalogo/prodotti | importa file dei prodotti
      pt: importar/carregar produtos | importar arquivo/ficheiro de produtos
  catalog.low_stock:
    ask: { at_most: Low with this many left or fewer }
    phrases:
      en: running low | what to reorder/replenish | draft reorder
      fr: bientôt épuisés | quoi réapprovisionner | préparer réassort
      de: wird knapp | was nachbestellen | Nachbestellung vorbereiten
      es: por agotarse | qué reponer | preparar reposición
      it: in esaurimento | cosa riordinare | preparare riordino
      pt: quase esgotados | o que repor | preparar reposição
  catalog.reprice:
    ask: { named: Products (blank for all), percent: "Percent, such as 8 or -5" }
    phrases:
      en: raise/increase/lower/reduce/adjust/change prices | make products cheaper/pricier
      fr: augmenter/augmente/baisser/baisse/changer/ajuster prix/tarifs | hausse des prix
      de: Preise erhöhen/senken/anpassen/ändern | Produkte teurer/billiger/günstiger machen
      es: subir/sube/aumentar/bajar/baja/cambiar precios | productos más caros/baratos
      it: aumenta/aumentare/alza/abbassa/ridurre/cambia prezzi | rincaro dei prezzi
      pt: aumentar/aumenta/subir/baixar/reduzir/mudar preços | reajuste de preços
  catalog.sale:
    ask: { named: Products (blank for all), percent: Percent off }
    phrases:
      en: run/start/launch/hold sale/promotion/markdown/clearance | put products on sale | flash/weekend sale
      fr: lancer/lance/faire/démarrer soldes/promotion/promo/déstockage | solder produits | vente flash
      de: Sale/Aktion/Rabattaktion/Schlussverkauf starten/machen | Produkte befristet reduzieren
      es: hacer/lanzar/empezar rebajas/oferta/promoción/liquidación | poner productos en oferta
      it: avvia/fare/lancia saldi/promozione/svendita | metti prodotti in offerta
      pt: fazer/lançar/iniciar promoção/saldos/liquidação | colocar produtos em oferta
  catalog.search:
    ask: { query: Words to look for, sold_out: Only those that are sold out }
    phrases:
      en: search/find/show products/items | products out of stock
      fr: chercher/cherche/trouver/afficher/montre produits/articles | produits épuisés | rupture de stock
      de: Produkte/Artikel suchen/finden/anzeigen/zeigen | ausverkaufte Artikel
      es: buscar/busca/mostrar/muestra/ver productos/artículos | productos agotados
      it: cerca/cercare/trova/mostra/vedere prodotti/articoli | prodotti esauriti
      pt: buscar/procurar/pesquisar/mostrar/ver produtos/itens | produtos esgotados
  catalog.overview:
    offered: false
    phrases:
      en: how many products/variants/SKUs | catalogue size
      fr: combien de produits/variantes/références
      de: wie viele Produkte/Artikel/Varianten
      es: cuántos productos/artículos | cuántas variantes
      it: quanti prodotti/articoli | quante varianti
      pt: quantos produtos/itens | quantas variantes
  catalog.stock:
    phrases:
      en: set/update/adjust/correct stock/inventory/quantities | update stock levels | enter warehouse count/units
      fr: mettre à jour stock/stocks/inventaire | ajuster/corriger stock/quantités | saisir unités restantes en entrepôt
      de: Bestand/Lagerbestand/Stückzahl/Menge aktualisieren/setzen/anpassen | Inventur eintragen
      es: actualizar/actualiza/ajustar stock/inventario/existencias/cantidades | registrar unidades en almacén
      it: aggiorna/aggiornare/imposta scorte/giacenze/inventario/quantità | registra pezzi in magazzino
      pt: atualizar/atualiza/ajustar estoque/stock/inventário/quantidades | registrar unidades no armazém
  catalog.supplier_sheet:
    phrases:
      en: apply/import supplier/wholesaler sheet/costs | apply supplier price list | update costs
      fr: appliquer/importer tarif/grille/coûts fournisseur/grossiste | importer prix d'achat
      de: Preisliste vom Lieferanten/Großhändler übernehmen/importieren | Einkaufspreise aktualisieren
      es: aplicar/importar tarifa/lista/costes proveedor/mayorista | actualizar costes
      it: applica/importa listino/costi fornitore/grossista | aggiorna costi
      pt: aplicar/importar tabela/planilha/custos fornecedor/atacadista | atualizar custos
  catalog.availability: { offered: false }
  catalog.check: { offered: false }
  catalog.choose: { offered: false }
  catalog.report: { offered: false }
